"""Places: of one game, and of a shift across its games."""
