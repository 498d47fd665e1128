"""The virtual tray: a page in place of the physical parts, and nothing else replaced."""
