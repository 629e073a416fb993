"""The rules of every game. Pure: time and randomness are handed in, and nothing here stores or sends."""
