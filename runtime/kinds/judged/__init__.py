"""Judged events in storage."""
