"""The rules about names."""
