"""Each chapter's time and memory under Run All."""

import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress

import psutil

from scripts import chapters
from scripts.bench.races import run_reference


def run_all(number: str) -> tuple[float, float]:
    """A chapter's seconds from starting its kernel to its last cell, and its peak gigabytes."""
    started, peak = time.perf_counter(), 0
    with ThreadPoolExecutor(1) as pool:
        run = pool.submit(chapters.execute, chapters.read(number))
        while wait([run], timeout=0.2).not_done:
            with suppress(psutil.NoSuchProcess):
                kernel = psutil.Process().children(recursive=True)
                peak = max(peak, sum(process.memory_info().rss for process in kernel))
        run.result()
    return time.perf_counter() - started, peak / 1e9


def report(final: bool) -> None:
    convnet_seconds, _ = run_reference("convnet", "mnist", final)
    print("\n| Chapter | Seconds | Ratio to the convnet | Peak memory, GB |\n|---|---|---|---|")
    times = {}
    for number in chapters.CHAPTERS:
        seconds, gigabytes = run_all(number)
        times[number] = seconds
        print(
            f"| {number} | {seconds:.0f} | {seconds / convnet_seconds:.2f} | {gigabytes:.1f} |",
            flush=True,
        )
    for name, last in ("00 to 08", "08"), ("all", max(times)):
        total = sum(seconds for number, seconds in times.items() if number <= last)
        print(f"| {name} | {total:.0f} | {total / convnet_seconds:.2f} | |")
