"""What helps to prepare any game: game files, copies and rehearsals."""
