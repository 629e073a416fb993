"""The Flask plumbing that the console and the player pages share."""
