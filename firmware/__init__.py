"""The program: command line, event loop, table flow, screens, store and web pages."""
