"""What a maker builds from. It is not part of the installed program."""
