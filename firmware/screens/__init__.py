"""Draws the table's view as a 320x240 picture. It knows nothing of wires, and keeps no state but caches.

The top bar and the two headlines never shrink, so that they can be read from the other chair. Other text
shrinks to fit. A name may be cut short, but never a score of up to five figures.
"""

from firmware.screens.render import draw, warm_up
