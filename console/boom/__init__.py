"""Tik-Tak-Boom in the console."""
