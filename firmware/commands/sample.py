"""Records a minute of your own throws, with what was read, to send to the makers.

It needs no game: throw as you would at the table, and note any throw that is
misread or missed. The video has no sound, and only the felt and the rail if the
camera is calibrated. Nothing is sent anywhere. Ctrl-C ends it early.

example:
  dicetray sample throws.zip --camera 0
"""

import argparse
import contextlib
import sys
import tempfile
from pathlib import Path

from firmware.commands.common import add_die_size, number_from
from firmware.errors import UserError
from firmware.launch.standalone_camera import StandaloneCamera
from firmware.launch.watch import throw_in
from firmware.runtime.crops import cut_to_tray
from firmware.store.files import refuse_other_file
from firmware.store.throw_sample import Sample
from hardware.errors import CameraError
from vision.reader import Reader

WHOLE = "This camera is not calibrated, so the whole picture is kept, with any people in it."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="the zip file to write")
    parser.add_argument(
        "--camera",
        metavar="SOURCE",
        help="'pi', 'phone', a webcam's number or a stream's address (default: as in the settings)",
    )
    parser.add_argument(
        "--seconds",
        type=number_from(1, 300, "a sample lasts a number of seconds"),
        default=60,
        help="how long to record (default: %(default)s)",
    )
    parser.add_argument(
        "--uncut", action="store_true", help="with no calibration, keep the whole picture unasked"
    )
    add_die_size(parser)


def run(args: argparse.Namespace) -> int:
    refuse_other_file(args.file)
    _try_folder(args.file.absolute().parent)
    with contextlib.ExitStack() as stack:
        camera, sample = StandaloneCamera(stack, args.data, args.camera), Sample(stack)
        cut = camera.layout.felt is not None
        if not cut:
            _agree_to_the_whole_picture(args.uncut)
        try:
            _record(camera, sample, args)
        except KeyboardInterrupt:
            print()
        except CameraError as error:
            if not sample.frames:
                raise
            print(f"The recording ends early: {error}", file=sys.stderr)
        if not sample.frames:
            raise UserError("Nothing was recorded.")
        sample.save(args.file, cut=cut)
    print(f"Saved {args.file} ({args.file.stat().st_size / 1e6:.0f} MB). Watch it before you send it.")
    return 0


def _try_folder(folder: Path) -> None:
    """Now, and not after a minute of throwing."""
    try:
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise UserError(f"Cannot write in {folder}: {error.strerror}.") from error


def _agree_to_the_whole_picture(agreed: bool) -> None:
    if not agreed and not sys.stdin.isatty():
        raise UserError(f"{WHOLE} Add --uncut to agree, or run `dicetray calibrate` first.")
    print(WHOLE)
    with contextlib.suppress(EOFError):
        agreed = agreed or input("Record it? [y/n] ").strip().lower() in ("y", "yes")
    if not agreed:
        raise UserError("Nothing was recorded. To keep only the tray, run `dicetray calibrate` first.")


def _record(camera: StandaloneCamera, sample: Sample, args: argparse.Namespace) -> None:
    with contextlib.closing(camera.watch(Reader(), args.die_size)) as seen:
        for frame, tracker, scene in seen:
            if frame.time >= args.seconds:
                return
            if not sample.frames:
                print(f"Recording for {args.seconds} seconds. Throw!", flush=True)
            tray = cut_to_tray(frame.picture, camera.layout)
            die_size = tracker.layout.die_size and tracker.layout.die_size * frame.picture.shape[1]
            sample.add(frame if tray is None else frame._replace(picture=tray), die_size)
            if scene and (throw := throw_in(scene)):
                sample.note(*throw)
                print(f"{frame.time:5.1f} s  {throw}", flush=True)
