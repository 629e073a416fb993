"""Judged events in the console."""
