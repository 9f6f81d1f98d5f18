"""The benchmark: `make bench`, with ONLY=name for one part and FINAL=1 for test accuracy."""

import argparse
import os
import platform

from scripts.bench import marking, races, running, site, waits


def main() -> None:
    parts = [*races.RACES, "chapters", "helpers", "site", "marking"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--final", action="store_true", help="score on the test set")
    options = parser.parse_args()
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    if names := [name for name in options.only if name in races.RACES]:
        races.report(names, options.final)
    if "chapters" in options.only:
        running.report(options.final)
    if "helpers" in options.only:
        waits.report()
    if "site" in options.only:
        site.report()
    if "marking" in options.only:
        marking.report()


if __name__ == "__main__":
    main()
