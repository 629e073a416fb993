"""The hall quiz: a host leads, and every side answers each question at once."""
