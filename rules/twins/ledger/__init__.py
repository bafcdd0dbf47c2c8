"""What is owed, meant, unreviewed and unchecked, and the findings that say so."""
