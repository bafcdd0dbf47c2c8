"""What the commands print. Each format of a scan is a module here with `render(report) -> str`."""
