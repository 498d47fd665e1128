"""Drives PiCamera on libcamera's virtual camera. picamera2.sh runs this inside its throwaway root.

Stood in for are the kernel's DMA heap, the list of raw sensor modes, which this camera lacks, and the
modules for a screen preview and for DNG files.
"""

import fcntl
import os
import sys
import time
import unittest
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import cv2
import numpy as np

from hardware.camera import Exposure, open_camera
from hardware.errors import CameraError

FRAMES = Path("/tmp/frames")
CONFIGURATION = f"""
"Tray":
  supported_formats: [{{width: 1152, height: 648, frame_rates: [30]}}]
  frames: {{path: "{FRAMES}"}}
  model: "Virtual tray"
"""


def stage() -> None:
    """Shows the camera a picture that is red on the left and blue on the right."""
    os.environ["LIBCAMERA_LOG_LEVELS"] = "*:FATAL"  # it would complain of the missing heap at every frame
    FRAMES.mkdir(exist_ok=True)
    picture = np.zeros((648, 1152, 3), np.uint8)
    picture[:, :576, 2] = picture[:, 576:, 0] = 200
    cv2.imwrite(str(FRAMES / "tray.jpg"), picture)
    Path("/usr/share/libcamera/pipeline/virtual/virtual.yaml").write_text(CONFIGURATION)
    for module in ("pykms", "pidng", "pidng.camdefs", "pidng.core"):
        sys.modules[module] = mock.MagicMock()

    import libcamera
    from picamera2 import Picamera2
    from picamera2.allocators import dmaallocator
    from picamera2.dma_heap import UniqueFD

    def allocate(name: str, size: int) -> UniqueFD:
        descriptor = os.memfd_create(name)
        os.ftruncate(descriptor, size)
        return UniqueFD(descriptor)

    def in_two_planes(planes: list) -> libcamera.FrameBuffer:
        """This camera writes brightness and colour apart, where a Pi's takes one block."""
        brightness, colour = planes[0], libcamera.FrameBuffer.Plane()
        colour.fd, colour.length = brightness.fd, brightness.length // 3
        brightness.length = colour.offset = 2 * colour.length
        return libcamera.FrameBuffer([brightness, colour])

    in_two_planes.Plane = libcamera.FrameBuffer.Plane
    dmaallocator.libcamera = SimpleNamespace(FrameBuffer=in_two_planes)
    Picamera2._get_raw_modes = lambda _: [{"format": "NV12", "size": (1152, 648)}]
    Picamera2.sensor_modes = [
        {"size": (2304, 1296), "bit_depth": 10, "fps": 56, "crop_limits": (0, 0, 4608, 2592)}
    ]
    dmaallocator.DmaHeap = lambda: SimpleNamespace(alloc=allocate, close=lambda: None)
    dmaallocator.fcntl = mock.Mock(fcntl, ioctl=lambda *_: 0)


class RealPicamera2(unittest.TestCase):
    def test_frames_come_blue_first_and_never_stall(self):
        with open_camera("pi") as camera:
            frames = [camera.read() for _ in range(30)]  # many more than there are buffers
        picture = frames[-1].picture
        self.assertEqual(picture.shape, (648, 1152, 3))
        self.assertEqual((picture[300, 100].argmax(), picture[300, 1000].argmax()), (2, 0))
        self.assertEqual([frame.time for frame in frames], sorted({frame.time for frame in frames}))

    def test_controls_that_the_camera_lacks_are_left_out(self):
        with open_camera("pi") as camera:
            camera.lock(Exposure(10_000, 2.0, 1.8, 1.6, 3.0))
            camera.read()
            self.assertIsNone(camera.exposure())

    def test_a_busy_camera_gives_advice(self):
        from picamera2 import Picamera2

        camera = Picamera2._cm.cms.cameras[0]
        camera.acquire()  # as another program would have
        with self.assertRaisesRegex(CameraError, "systemctl stop"):
            open_camera("pi")
        camera.release()
        with open_camera("pi") as freed:
            freed.read()

    def test_a_stalled_camera_is_reported_in_time_and_opens_again(self):
        with open_camera("pi") as camera:
            camera.read()
            # Holding every buffer starves the stream, as a loose cable does.
            held = [camera._camera.capture_request(wait=2.0) for _ in range(4)]
            start = time.monotonic()
            with self.assertRaisesRegex(CameraError, "sends no picture"):
                camera.read()
            self.assertLess(time.monotonic() - start, 3)
        del held
        with open_camera("pi") as camera:
            self.assertEqual(camera.read().picture.shape, (648, 1152, 3))


if __name__ == "__main__":
    stage()
    unittest.main(verbosity=2, warnings="ignore")
