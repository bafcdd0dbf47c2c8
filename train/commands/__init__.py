"""One module for each subcommand of `clonelint train`. What needs torch is imported only when a command runs."""
