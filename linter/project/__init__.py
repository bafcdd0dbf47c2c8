"""Finding a project's files, reading them, and asking git about them."""
