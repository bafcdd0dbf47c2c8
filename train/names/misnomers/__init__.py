"""Training the models of misnomers."""
