"""Epicure: the patterns that sum up a model's guesses at a name."""
