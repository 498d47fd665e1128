"""Checks each part of a build in turn, and says which wire or setting to look at."""
