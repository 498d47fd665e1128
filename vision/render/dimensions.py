"""The tray and its camera, in millimetres."""

from dataclasses import dataclass


@dataclass(frozen=True)
class TrayDimensions:
    """The origin is the middle of the floor, under the camera; x runs right and y down the picture."""

    width: float = 400.0  # inside the walls
    depth: float = 220.0  # inside the walls, rail included
    wall_height: float = 30.0
    wall_thickness: float = 8.0
    rail_depth: float = 30.0  # a ledge along the whole of the far wall, at the top of the picture
    rail_height: float = 10.0
    camera_height: float = 350.0  # lens above the felt
    focal_length: float = 1693 / 2304  # in picture widths: Camera Module 3, full field
    die: float = 16.0
