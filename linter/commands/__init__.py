"""One module a subcommand. Each has a click command called `command`."""
