"""Dozor in the console."""
