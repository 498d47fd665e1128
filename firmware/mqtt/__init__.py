"""Several tables: what a tray publishes, and the venue board that gathers it."""
