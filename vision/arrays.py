"""The one array type of this package. OpenCV's own types say no more than this does."""

from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]
