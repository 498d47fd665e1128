class HardwareError(Exception):
    """A part is missing, busy or broken. The message is one line that names the cause and the fix."""


class CameraError(HardwareError):
    """A camera or video gives no picture."""


class CameraPaused(CameraError):
    """It is expected back, as a phone that sleeps is."""
