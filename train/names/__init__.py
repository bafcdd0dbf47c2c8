"""Training, calibrating and measuring the name model."""
