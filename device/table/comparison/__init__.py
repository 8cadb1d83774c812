"""Compare the game with what a table shows: find the gaps, close them by legal moves, and correct what is left."""
