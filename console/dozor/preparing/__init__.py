"""Tools for preparing a quest."""
