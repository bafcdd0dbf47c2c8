"""Fitting and measuring the model that aligns the functions of twin files."""
