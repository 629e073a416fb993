"""The hall quiz in storage."""
