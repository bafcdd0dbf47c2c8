"""The plain data that parsing yields, model inputs, inference, and the shipped weights."""
