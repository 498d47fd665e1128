"""Frames to dice, and dice over time to scenes."""
