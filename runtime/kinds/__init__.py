"""What ties each game to its file and its tables."""
