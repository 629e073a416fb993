"""Diplomas to print: for a game's places, for a shift's, and for free nominations."""
