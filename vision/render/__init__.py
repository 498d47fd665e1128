"""Pictures of dice: for training, for the virtual tray and for tests."""
