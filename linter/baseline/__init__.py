"""The baseline file, and how `accept` changes it."""
