"""Run ruff on all code, tests and notebooks too, and mypy on the package."""

import subprocess
import sys

CHECKS = ["ruff check .", "ruff format --check .", "mypy physlab"]

sys.exit(max(subprocess.call([sys.executable, "-m", *check.split()]) != 0 for check in CHECKS))
