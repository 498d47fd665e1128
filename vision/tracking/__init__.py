"""The stages between a camera's frames and scenes. `vision.tracker` runs them in order."""
