"""Reading files as people really save them. Nothing here knows what a file is about."""
