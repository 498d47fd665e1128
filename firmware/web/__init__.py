"""The web server and its pages: the scoreboard, the venue board, the owner's page and the virtual tray."""
