"""One file that holds the database, the media and the keys: making it, and bringing it back."""
