"""Dozor in storage."""
