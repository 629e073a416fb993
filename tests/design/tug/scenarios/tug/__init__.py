"""Tug of war: the first team to pull often enough wins."""
