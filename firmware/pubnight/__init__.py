"""Scoreboards, house records and MQTT. The tray uses only `link`, and plays the same without it."""
