"""What the table is doing. Each mode is a small value with its own screen, and `current` picks one."""
