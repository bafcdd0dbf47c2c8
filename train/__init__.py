"""Data sets, the torch networks, training, calibration and evaluation."""
