import sys

from tqdm import tqdm


def print_now(line: str) -> None:
    """Above any progress bar, and at once even into a pipe."""
    tqdm.write(line)
    sys.stdout.flush()
