"""Tug of war in storage."""
