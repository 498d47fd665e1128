"""A depth buffer for hands and cups, which are drawn coarsely as they have no fine detail."""

import cv2
import numpy as np

from vision.arrays import Array
from vision.render.camera import Pinhole, unit
from vision.render.shading import Lighting
from vision.render.sprite import Sprite, soften

_FAR = -1e4  # mm
_FINEST = 1.45  # mm to a pixel
_NEAR_PLANE = 40.0  # mm from the lens


class Relief:
    """Solids are added in world millimetres. `nearness` is the distance from the lens, negated."""

    def __init__(self, camera: Pinhole, points: Array, margin: float) -> None:
        """It covers the part of the picture that holds `points`, with `margin` mm round each."""
        self._camera = camera
        self._step = max(1, round(_FINEST * camera.scale_at(np.zeros(3))))
        self._corner: Array = np.zeros(2, int)
        at, _, scale = self.project(points)
        low = np.maximum((at - margin * scale[:, None]).min(0), -8).astype(int)
        high = np.minimum((at + margin * scale[:, None]).max(0), np.array(camera.size) / self._step + 8)
        self._corner = low
        width, height = np.maximum(high.astype(int) - low, 2)
        self.nearness = np.full((height, width), _FAR, np.float32)
        self.paint = np.zeros((height, width), np.uint8)  # which of the palette's colours

    @property
    def covered(self) -> Array:
        return self.nearness > _FAR

    def project(self, points: Array) -> tuple[Array, Array, Array]:
        """Pixels of the buffer, nearness, and pixels to a millimetre."""
        camera = self._camera
        depth = (points - camera.position) @ camera.axes[2]
        in_front = points + np.maximum(_NEAR_PLANE - depth, 0)[:, None] * camera.axes[2]
        depth = np.maximum(depth, _NEAR_PLANE)
        at = (camera.project(in_front) + 0.5) / self._step - 0.5 - self._corner
        return at, -depth, camera.focal[0] / depth / self._step

    def add_capsules(self, ends: Array, radii: Array, paints: Array) -> None:
        """`ends` is (capsule, 2, 3), and `radii` is (capsule, 2)."""
        at, near, scale = (each.reshape(len(ends), 2, -1) for each in self.project(ends.reshape(-1, 3)))
        widths = radii * scale[..., 0]
        lows = (at - widths[..., None]).min(1).clip(0).astype(int)
        highs = np.minimum((at + widths[..., None]).max(1) + 2, self.nearness.shape[::-1]).astype(int)
        rows = np.hstack([at.reshape(-1, 4), near[..., 0], widths, 1 / scale.mean(1)]).tolist()
        for (left, top), (right, bottom), row, paint in zip(lows, highs, rows, paints, strict=True):
            if left >= right or top >= bottom:
                continue
            x0, y0, x1, y1, near0, near1, width0, width1, mm = row
            xs = np.arange(left, right, dtype=np.float32) - x0
            ys = np.arange(top, bottom, dtype=np.float32)[:, None] - y0
            dx, dy = x1 - x0, y1 - y0
            along = np.clip((xs * dx + ys * dy) / (dx * dx + dy * dy + 1e-3), 0, 1)
            bulge = (
                (width0 + along * (width1 - width0)) ** 2 - (xs - along * dx) ** 2 - (ys - along * dy) ** 2
            )
            surface = near0 + along * (near1 - near0) + mm * np.sqrt(np.maximum(bulge, 0))
            box = np.s_[top:bottom, left:right]
            wins = (bulge > 0) & (surface > self.nearness[box])
            np.copyto(self.nearness[box], surface, where=wins)
            self.paint[box][wins] = paint

    def add_facets(self, facets: list[Array], paints: list[int]) -> None:
        """Convex polygons, each at one depth. They must be added before any capsule."""
        seen = [self.project(facet) for facet in facets]
        for index in np.argsort([near.mean() for _, near, _ in seen]):
            outline = (seen[index][0] * 16).round().astype(np.int32)
            cv2.fillConvexPoly(self.nearness, outline, (float(seen[index][1].mean()),), shift=4)
            cv2.fillConvexPoly(self.paint, outline, (paints[index],), shift=4)

    def rounded_light(self, lighting: Lighting, gloss: float) -> Array:
        """How brightly each pixel is lit, by the slope of the surface."""
        camera = self._camera
        surface = soften(np.maximum(self.nearness, cv2.dilate(self.nearness, np.ones((5, 5))) - 25), 0.9)
        to_mm = camera.scale_at(np.zeros(3)) / self._step / 8
        across, down = (cv2.Sobel(surface, -1, *way, scale=-to_mm) for way in ((1, 0), (0, 1)))
        upright = 1 / np.sqrt(across * across + down * down + 1)
        light = lighting.ambient * (0.25 + 0.75 * upright)
        for lamp in lighting.lamps:
            x, y, z = (camera.axes @ unit(lamp.position)).tolist()
            facing = np.maximum((across * x + down * y - z) * upright, 0)
            light = light + lamp.power * (facing + gloss * facing**12)
        return light.astype(np.float32)

    def sprite(self, colour: Array, mask: Array) -> Sprite:
        """The masked pixels, at the size of the picture."""
        alpha = soften(mask.astype(np.float32), 0.6)
        inside = soften(cv2.copyTo(colour, mask.view(np.uint8), np.zeros_like(colour)), 0.6)
        spread = inside / cv2.merge([alpha + 1e-4] * 3)
        left, top = (self._corner * self._step).tolist()
        return Sprite(left, top, self.enlarged(alpha), self.enlarged(spread))

    def enlarged(self, layer: Array) -> Array:
        return cv2.resize(layer, None, fx=self._step, fy=self._step)


def cast_shadows(ends: Array, radii: Array, camera: Pinhole, lighting: Lighting) -> list[Sprite]:
    """Of capsules on the table: one shadow for each lamp."""
    total = lighting.ambient + sum(lamp.power for lamp in lighting.lamps)
    points, shadows = ends.reshape(-1, 3), []
    step = max(1, round(2 * _FINEST * camera.scale_at(np.zeros(3))))
    scale = camera.scale_at(np.zeros(3)) / step
    for lamp in lighting.lamps:
        mask = np.zeros(np.array(camera.size[::-1]) // step + 1, np.uint8)
        on_table = (points - points[:, 2:] * lamp.position / lamp.position[2]).clip(-400, 400)
        seen = (16 * camera.project(on_table) / step).clip(-1e5, 1e5).astype(int).reshape(-1, 2, 2).tolist()
        for (start, end), radius in zip(seen, radii.mean(1).tolist(), strict=True):
            cv2.line(mask, start, end, (255,), max(1, round(2 * radius * scale)), cv2.LINE_AA, 4)
        blur = lamp.softness * scale * (12 + np.median(points[:, 2]))
        mask = soften(mask, blur)
        left, top, width, height = cv2.boundingRect(mask)
        if width:
            depth = (1 - np.sqrt(1 - lamp.power / total)) / 255
            alpha = mask[top : top + height, left : left + width] * np.float32(depth)
            alpha = cv2.resize(alpha, None, fx=step, fy=step)
            shadows.append(Sprite(left * step, top * step, alpha, np.zeros(3, np.float32)))
    return shadows
