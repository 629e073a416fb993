"""The question bank in the console: its sets, and the files that questions come in."""
