"""Keeping twins in step: the baseline, fingerprints, and the comparison of two sides."""
