"""The typed form: code in one vocabulary for every language, and what each language's library means in it."""
