"""What the owner can do, from the display and from a phone. It runs in the tray's own process."""
