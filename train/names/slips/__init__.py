"""Learning to judge slips, from real fixes and planted ones."""
