"""What all the games share: moves, states, house rules and the score sheet."""
