"""Dice nights and seasons: the draw, points by place, and the standings."""
