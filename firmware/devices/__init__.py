"""A phone's browser as the camera, and a screen or a tablet as the console: their pages, and pairing."""
