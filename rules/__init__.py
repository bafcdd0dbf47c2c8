"""The rules: they judge plain data, and do no I/O."""
