"""Tik-Tak-Boom in storage."""
