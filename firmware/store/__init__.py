"""What outlives the program: games, preferences, and the pictures behind corrected readings."""
