"""Released modules and classes that have since been moved or renamed. Their old paths still import."""

import importlib
import sys
from collections.abc import Callable, Sequence
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from operator import attrgetter
from types import ModuleType
from typing import Any, TypeVar

# Where each module is now, and the new names of its classes.
MOVED: dict[str, tuple[str, dict[str, str]]] = {
    "commands": ("commands", {"Command": "Subcommand"}),
    "pubnight.clerk": ("pubnight.updater", {"Clerk": "RecordsUpdater"}),
    "pubnight.mqtt.venue": ("pubnight.mqtt.venue", {"Table": "VenueTable"}),
    "pubnight.report": ("pubnight.report", {"Report": "GameReport"}),
    "runtime.errands": ("runtime.effects", {"Errands": "EffectRunner"}),
    "runtime.eye": ("runtime.scenes", {"Eye": "SceneReporter"}),
    "runtime.headless": ("launch.headless", {}),
    "runtime.launch": ("launch.serving", {}),
    "runtime.tray": ("runtime.loop", {"Tray": "EventLoop"}),
    "screens.dice": ("screens.dice", {"Face": "DrawnDie", "Look": "DieLook"}),
    "screens.fonts": ("screens.fonts", {"Face": "Typeface"}),
    "table.view": ("table.view", {"Display": "DisplayContent", "Hands": "Handling", "Tone": "ScreenTone"}),
    "virtual.stage": ("virtual.bridge", {"Stage": "PageBridge"}),
}

T = TypeVar("T")


def keep_old_paths() -> None:
    sys.meta_path.insert(0, _Finder())


def formerly(**new_names: str) -> Callable[[type[T]], type[T]]:
    """For a class whose arguments were released under other names, and its attributes likewise."""

    def decorate(cls: type[T]) -> type[T]:
        init = cls.__init__

        def by_either_name(self: T, *args: Any, **named: Any) -> None:
            init(self, *args, **{new_names.get(name, name): value for name, value in named.items()})

        cls.__init__ = by_either_name  # type: ignore[method-assign,assignment]
        for old, new in new_names.items():
            setattr(cls, old, property(attrgetter(new)))
        return cls

    return decorate


class _Finder(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        package, _, module = name.partition(".")
        if package != "firmware" or module not in MOVED:
            return None
        spec = PathFinder.find_spec(name, path) or ModuleSpec(name, None)
        spec.loader = _Loader(spec.loader, *MOVED[module])
        return spec


class _Loader(Loader):
    """Makes an old path the very module that is now at the new one, with its old names added."""

    def __init__(self, own: Loader | None, now: str, renamed: dict[str, str]) -> None:
        self._own, self._now, self._renamed = own, now, renamed

    def exec_module(self, module: ModuleType) -> None:
        if self._own is not None:
            self._own.exec_module(module)
        present = sys.modules[module.__name__] = importlib.import_module(f"firmware.{self._now}")
        for old, new in self._renamed.items():
            setattr(present, old, getattr(present, new))
