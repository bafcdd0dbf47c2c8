"""Functions as flat lists of tokens, and the questions that are asked of those."""
