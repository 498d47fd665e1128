"""A second process, at low priority, for the web pages, the house records and MQTT.

There they cannot slow the game or bring it down. `supervisor` and `ports` run in the tray's own process.
"""
