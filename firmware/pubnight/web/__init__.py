"""The pages for phones and a TV. Nothing here can throw, press or undo."""
