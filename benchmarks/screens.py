"""The time to draw the display, in the menus and in every game, beside the same with nothing cached."""

import time

import numpy as np

from firmware.screens import dice, draw, shapes, text, warm_up
from tests.firmware.screens.watched import play_every_game, wander_the_menus

CACHES = [
    each for module in (text, shapes, dice) for each in vars(module).values() if hasattr(each, "cache_clear")
]


def milliseconds(view):
    began = time.thread_time()
    draw(view)
    return 1000 * (time.thread_time() - began)


def main():
    views = []
    wander_the_menus(views.append, seed=1)
    play_every_game(views.append, seed=1)
    warm_up()
    cached, uncached = [milliseconds(view) for view in views], []
    for view in views[::20]:
        for cache in CACHES:
            cache.cache_clear()
        uncached.append(milliseconds(view))
    print(f"{len(views):,} pictures, CPU ms   median    99%   most")
    for name, times in (("as played", cached), ("nothing cached", uncached)):
        print(f"{name:<24}{np.median(times):7.2f}{np.percentile(times, 99):7.2f}{max(times):7.2f}")
    print(f"The caches make it {np.median(uncached) / np.median(cached):.0f} times as fast.")


if __name__ == "__main__":
    main()
