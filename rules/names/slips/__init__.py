"""Slips: the tokens of a body that contradict its name, the repairs for them, and the evidence."""
