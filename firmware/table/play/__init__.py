"""What changes the game: moves, scenes that make them, mending, the clock, and the start and the end."""
