"""Scenes to moves: what was kept, what was thrown, and what to ask. It knows no button or screen."""
