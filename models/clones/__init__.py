"""The clone model: its inputs, its inference and its folder."""
