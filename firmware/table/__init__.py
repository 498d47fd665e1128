"""The table flow: a pure function from what happens at the table to moves and to what is shown."""
