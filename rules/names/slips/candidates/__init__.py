"""What may be wrong with a function, and the features that tell how likely that is."""
