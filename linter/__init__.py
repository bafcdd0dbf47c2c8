"""A linter for misleading function names and for Java/Python twins that drift apart."""

__version__ = "0.1.0"
