"""Training, calibrating and measuring the clone model."""
