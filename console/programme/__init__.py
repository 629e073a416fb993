"""A shift's programme in the console: typing it, and printing it."""
