"""Hugging Face models as name models. All but `hub` need the train extra."""
