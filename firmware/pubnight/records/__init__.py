"""House records, derived from stored games and rebuilt from them at need."""
