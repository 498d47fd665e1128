"""The house records: wins, best scores and ratings, worked out from the stored games."""
