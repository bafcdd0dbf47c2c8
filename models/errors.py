"""The one kind of error that is the user's to mend."""


class ClonelintError(Exception):
    """Its message names the cause. The command line prints it and exits 2."""
