"""How the commands that take many files tell of a bad one, and go on."""

import json
import sys

from tqdm import tqdm


def report_failure(name: str, message: str, as_json: bool) -> int:
    """Returns the exit status."""
    if as_json:
        tqdm.write(json.dumps({"file": name, "error": message}))
    else:
        tqdm.write(f"dicetray: {message}", file=sys.stderr)
    return 1
