"""The program: command line, event loop, table flow, screens, store and web pages."""

from firmware.moved import keep_old_paths

keep_old_paths()
