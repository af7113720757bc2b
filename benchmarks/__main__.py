"""`python -m benchmarks [NAME]` prints one benchmark's table."""

import argparse
from importlib import import_module

from threadpoolctl import threadpool_limits

SOLVER = ("fit", "intel", "classes", "long", "family", "tricks", "tune", "grid")
APP = (
    "drag",
    "films",
    "start",
    "fresh",
    "read",
    "wide",
    "texts",
    "importance",
    "load",
    "hold",
    "memory",
)
TRUST = ("advice", "honesty", "structure", "first_model")

parser = argparse.ArgumentParser(prog="python -m benchmarks")
parser.add_argument("name", nargs="?", default="fit", choices=SOLVER + APP + TRUST)
benchmark = import_module(f"benchmarks.{parser.parse_args().name}")
with threadpool_limits(1):
    benchmark.main()
