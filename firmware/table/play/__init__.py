"""What changes the game: moves, scenes that make them, corrections, the clock, and the start and the end."""
