"""How the commands that take many files tell of a bad one, and go on."""

import json
import sys

from tqdm import tqdm

from hardware.addresses import is_address, shown_source


def report_failure(name: str, message: str, as_json: bool) -> int:
    """Returns the exit status."""
    if is_address(name):
        message = f"{shown_source(name)} is an address: give the name of a file"
    if as_json:
        tqdm.write(json.dumps({"file": shown_source(name), "error": message}))
    else:
        tqdm.write(f"dicetray: {message}", file=sys.stderr)
    return 1
