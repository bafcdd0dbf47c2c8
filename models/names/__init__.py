"""The name model: its inputs, its inference and its folder."""
