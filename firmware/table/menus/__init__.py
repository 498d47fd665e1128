"""Pages that lie over a mode: the menu, and the editors, lists and texts that it opens."""
