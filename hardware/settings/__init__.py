"""The settings file: what can be set (`schema`), and reading it as people type it (`parser`)."""

from hardware.settings.editing import settings_template
from hardware.settings.lexer import SettingsError
from hardware.settings.parser import parse_settings
from hardware.settings.schema import (
    CameraSettings,
    ConsoleSettings,
    DisplaySettings,
    MqttSettings,
    Pins,
    RecordsSettings,
    ScoreboardSettings,
    Settings,
    TableSettings,
)
