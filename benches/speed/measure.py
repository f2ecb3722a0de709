"""The benchmark's Python side. Each mode prints wall seconds, then peak memory in KiB.

    measure.py lexbor DIR        parse every page under DIR with selectolax, on one thread
    measure.py csv FILE          read FILE with csv.reader
    measure.py run COMMAND...    run a command, which must succeed

The baselines leave out Python's start-up and imports. A command's time includes its own start.
"""

import csv
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

Work = Callable[[], object]


def lexbor(folder: str) -> Work:
    from selectolax.lexbor import LexborHTMLParser

    pages = sorted(Path(folder).glob("honbasho-*/*.html"))

    def parse() -> None:
        for page in pages:
            LexborHTMLParser(page.read_bytes())

    return parse


def read_csv(path: str) -> Work:
    def read() -> None:
        with open(path, encoding="utf-8", newline="") as file:
            for _ in csv.reader(file):
                pass

    return read


def run(*command: str) -> Work:
    return lambda: subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def main(mode: str, *arguments: str) -> None:
    modes: dict[str, Callable[..., Work]] = {
        "lexbor": lexbor,
        "csv": read_csv,
        "run": run,
    }
    work = modes[mode](*arguments)
    start = time.perf_counter()
    work()
    seconds = time.perf_counter() - start
    whose = resource.RUSAGE_CHILDREN if mode == "run" else resource.RUSAGE_SELF
    peak = resource.getrusage(whose).ru_maxrss
    print(seconds, peak // 1024 if sys.platform == "darwin" else peak)


if __name__ == "__main__":
    main(*sys.argv[1:])
