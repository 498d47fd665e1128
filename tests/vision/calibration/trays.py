"""Rendered trays with dice laid straight down, since calibration looks only at still pictures."""

import numpy as np

from vision.calibration import Survey
from vision.render.block import Pose
from vision.render.dimensions import TrayDimensions
from vision.render.tray import SimulatedTray
from vision.scene import Die, Zone


class StillTray:
    def __init__(self, seed=0, size=(768, 432), dimensions=None, **placing):
        self.dimensions = dimensions or TrayDimensions()
        self.tray = SimulatedTray(seed, size, self.dimensions, **placing)
        self.rng = np.random.default_rng(seed)
        self.width = size[0]

    def scatter(self, count=5):
        tray = self.dimensions
        self.tray.stage.poses.clear()
        for key, x in enumerate(np.linspace(-0.35, 0.35, count) * tray.width):
            y = self.rng.uniform(tray.rail_depth - tray.depth / 2 + tray.die, tray.depth / 2 - tray.die)
            self.lay(key, x, y)

    def lay(self, key, x, y, floor=0):
        angle = self.rng.uniform(0, 6)
        self.tray.stage.poses[key] = Pose.lying(key % 6 + 1, x, y, angle, self.dimensions.die, floor)

    def to_rail(self, key=0, x=30):
        tray = self.dimensions
        self.lay(key, x, (tray.rail_depth - tray.depth) / 2, tray.rail_height)

    def picture(self):
        return self.tray.advance(0)

    def dice(self):
        return tuple(Die(die.value, die.x, die.y, die.size, tilt=(0.25, -0.125)) for die in self.tray.dice)

    def calibrate(self):
        self.scatter()
        survey = Survey(self.picture(), self.dice())
        self.to_rail()
        return survey.with_rail(self.dice())

    def misplaced(self, layout):
        """Of dice pushed into each corner of felt and rail, or lying outside, those put in the wrong zone."""
        tray, half = self.dimensions, self.dimensions.die / 2
        side, far = tray.width / 2 - half, -tray.depth / 2
        step, outside = far + tray.rail_depth, tray.wall_thickness + tray.die
        places = [(x, y, 0, Zone.FELT) for x in (-side, 0, side) for y in (step + half, -far - half)]
        places += [
            (x, y, tray.rail_height, Zone.RAIL) for x in (-side, 0, side) for y in (far + half, step - half)
        ]
        places += [(x, 0, 0, None) for x in (-side - outside, side + outside)] + [
            (0, outside - half - far, 0, None)
        ]
        camera = self.tray.stage.camera
        return [
            (x, y, zone)
            for x, y, floor, zone in places
            if layout.zone_at(*camera.project(np.array([x, y, floor + tray.die])) / self.width) is not zone
        ]
