"""What a user can set, and where that is looked for."""
