"""Usage: python as_blender.py [-b] [--factory-startup] [--python-exit-code 1] [FILE.blend] -P SCRIPT [-- ARGUMENTS]

Runs a script as the Blender program would, in a Python that has PyPI's bpy.
"""

import argparse
import os
import runpy
import sys
import traceback

import bpy

parser = argparse.ArgumentParser()
parser.add_argument("-b", "--factory-startup", action="store_true")
parser.add_argument("--python-exit-code")
parser.add_argument("-P", dest="script", required=True)
parser.add_argument("file", nargs="?")
args = parser.parse_args(sys.argv[1 : [*sys.argv, "--"].index("--")])
if args.file:
    bpy.ops.wm.open_mainfile(filepath=args.file)
status = 0
try:
    runpy.run_path(args.script, run_name="__main__")
except BaseException:
    traceback.print_exc()
    status = 1
sys.stdout.flush()
os._exit(status)  # bpy 4.5 can hang as Python shuts down
