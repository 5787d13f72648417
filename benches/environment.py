"""Running a benchmark again in a Python of its own, which has the libraries that it compares with."""

import os
import subprocess
import sys
import venv
from pathlib import Path


def rerun_in(home: Path, packages: list[str]) -> int:
    """The script's exit status. It runs isolated, or benches/surprise.py would be imported in place of the package."""
    python = home / ("Scripts" if os.name == "nt" else "bin") / "python"
    if not python.parent.exists():
        venv.create(home, with_pip=True)
    subprocess.run([python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *packages], check=True)
    return subprocess.run([python, "-I", *sys.argv], check=False).returncode
