"""Plays a game with bots, in memory and on a made-up clock. Nothing is stored, so it leaves no score."""
