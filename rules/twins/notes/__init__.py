"""What users have said of drift: the ports that are owed, and the differences that are meant."""
