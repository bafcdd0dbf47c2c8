"""Data sets, the torch networks, training, calibration, evaluation and export."""
