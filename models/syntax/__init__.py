"""The plain data that parsing yields."""
