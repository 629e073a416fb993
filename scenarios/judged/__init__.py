"""Judged events: staff fill a grid of sides by stations, and no child needs a phone."""
