"""Pairing: which files, then which classes, and then which members of the two languages are twins."""
