"""Usage: blender -b FILE.blend --python-exit-code 1 -P __main__.py -- OUT.glb [OPTIONS]"""

import argparse
import importlib
import os
import sys
from pathlib import Path


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__.removeprefix("Usage: "))
    parser.add_argument("output")
    parser.add_argument("--selected", action="store_true", help="export the selected objects, not all that show")
    parser.add_argument("--apply-modifiers", action="store_true", help="apply all modifiers but Armature")
    parser.add_argument("--sinew", default="", metavar="PROGRAM", help="the sinew program, if it has moved")
    parser.add_argument("--worker", action="store_true", help=argparse.SUPPRESS)
    args = parser.parse_args(sys.argv[sys.argv.index("--") + 1 :] if "--" in sys.argv else [])

    folder = Path(__file__).resolve().parent
    # Python puts a script's folder on the path, where the add-on's modules would hide others.
    sys.path = [str(folder.parent), *(entry for entry in sys.path if Path(entry).resolve() != folder)]
    if args.worker:
        importlib.import_module(f"{folder.name}.worker").run(Path(args.output))
        os._exit(0)  # Blender as a Python module can hang as it shuts down
    addon = importlib.import_module(folder.name)
    try:
        report = addon.export(
            args.output, use_selection=args.selected, apply_modifiers=args.apply_modifiers, program=args.sinew
        )
    except addon.ExportError as error:
        sys.exit(f"sinew: {error}")
    for note in report:
        print(f"sinew: warning: {note}", file=sys.stderr)
    for line in [f"wrote {args.output} and its rig", *report.summary]:
        print(f"sinew: {line}", file=sys.stderr)


if __name__ == "__main__":
    main()
