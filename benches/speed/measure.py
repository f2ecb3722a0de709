"""The benchmark's Python side. Each mode prints wall seconds, then peak memory in KiB.

    measure.py lexbor DIR       parse every page under DIR with selectolax, on one thread
    measure.py csv FILE         read FILE with csv.reader
    measure.py run COMMAND...   run a command, which must succeed

The two baselines leave out Python's start-up. A command's time includes its own.
"""

import csv
import resource
import subprocess
import sys
import time
from pathlib import Path


def lexbor(folder):
    from selectolax.lexbor import LexborHTMLParser

    pages = sorted(Path(folder).glob("honbasho-*/*.html"))
    start = time.perf_counter()
    for page in pages:
        LexborHTMLParser(page.read_bytes())
    return start


def read_csv(path):
    start = time.perf_counter()
    with open(path, encoding="utf-8", newline="") as file:
        for _ in csv.reader(file):
            pass
    return start


def run(*command):
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return start


started = {"lexbor": lexbor, "csv": read_csv, "run": run}[sys.argv[1]](*sys.argv[2:])
seconds = time.perf_counter() - started
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(seconds, peak // 1024 if sys.platform == "darwin" else peak)
