"""Run a program, and measure its time and peak memory."""

import json
import subprocess
import sys
from typing import NamedTuple

# A child inherits its parent's peak RSS, so a small launcher process starts the command.
LAUNCHER_SCRIPT = """
import json, resource, subprocess, sys, time
start_time = time.perf_counter()
status = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL).returncode
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024
print(json.dumps([status, time.perf_counter() - start_time, peak]))
"""


class ProcessResult(NamedTuple):
    exit_code: int
    seconds: float
    peak_rss_bytes: int
    stderr: str


def measure_process(*command):
    launcher_command = [sys.executable, "-S", "-c", LAUNCHER_SCRIPT, *map(str, command)]
    process = subprocess.run(launcher_command, capture_output=True, text=True, check=True)
    return ProcessResult(*json.loads(process.stdout), process.stderr.strip())
