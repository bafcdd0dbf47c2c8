"""The rules that keep twins in step."""
