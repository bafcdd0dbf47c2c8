"""The members of twin files, and the model that aligns them."""
