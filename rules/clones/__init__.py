"""The rule that finds clones."""
