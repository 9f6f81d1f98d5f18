"""The `first-neural-nets-class` command."""

import argparse
import io
import math
import os
import sys
import zipfile
from pathlib import Path

import psutil

from helpers import COURSE
from helpers.classroom import handout, marking, reports
from helpers.classroom.submissions import find_submissions
from helpers.launch import course_folder

WARNING = (
    "Submissions are programs, and this is no sandbox: they can do whatever your account can. "
    "The marks are for practice."
)


def main(argv: list[str] | None = None) -> None:
    arguments = _parser().parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Not every console can show every name.
    try:
        arguments.run(arguments)
    except OSError as error:
        sys.exit(f"Cannot use {error.filename} ({error.strerror}): choose another folder.")
    except KeyboardInterrupt:
        sys.exit("Stopped before the end.")


def _handout(arguments: argparse.Namespace) -> None:
    for path in handout.write_handout(course_folder(), arguments.folder):
        print(f"Kept {path.name}, which was there already. It may not be the class's copy.")
    print(f"The handout is in {arguments.folder}, with {handout.KEY_POINTS} to print.")


def _mark(arguments: argparse.Namespace) -> None:
    source, output = arguments.submissions, arguments.output
    if not source.exists():
        sys.exit(f"There is no folder or file called {source}.")
    if output.exists() and any(output.iterdir()):
        sys.exit(f"{output} is not empty, and marks are never overwritten: name a new folder.")
    try:
        submissions = find_submissions(source)
    except zipfile.BadZipFile:
        sys.exit(f"{source} is damaged: download it again.")
    if not submissions:
        sys.exit(f"There are no files in {source}.")
    output.mkdir(parents=True, exist_ok=True)
    print(WARNING, flush=True)
    fit_in_memory = int(psutil.virtual_memory().total / 1e9 / arguments.memory)
    jobs = arguments.jobs or max(1, min(os.process_cpu_count() or 1, fit_in_memory))
    results = marking.mark_all(submissions, jobs, arguments.timeout, arguments.memory)
    reports.write_reports(results, output)
    for submission in (result.submission for result in results if result.submission.note):
        print(f"{submission.name!r}: {submission.note!r}")  # repr: no control codes get through
    print(
        f"Marked {sum(bool(result.marks) for result in results)} of {len(results)} files. "
        f"See {output / reports.MARKS} and {output / reports.SUMMARY}."
    )


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog=f"{COURSE}-class", description="Hand out the course to a class, and mark its work."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    about = "write the chapters with hints, and without solutions or outputs"
    giving = commands.add_parser("handout", help=about, description=f"{about.capitalize()}.")
    giving.add_argument("folder", type=_path, metavar="FOLDER", help="nothing is overwritten")
    giving.set_defaults(run=_handout)

    about = "write marks.csv, a feedback page for each notebook, and a summary"
    mark = commands.add_parser("mark", help=about, description=f"{about.capitalize()}. {WARNING}")
    add = mark.add_argument
    add("submissions", type=_path, metavar="SUBMISSIONS", help="a folder, a zip or a notebook")
    add("--output", type=_path, metavar="FOLDER", required=True, help="a new or empty folder")
    usual = f"{marking.SECONDS}, or {marking.SECONDS_WITH_KERAS} in a notebook that imports Keras"
    add("--timeout", type=_positive, metavar="SECONDS", help=f"for an exercise (default: {usual})")
    about = "for a submission (default: %(default)s)"
    add("--memory", type=_positive, metavar="GB", default=marking.GIGABYTES, help=about)
    about = "submissions at once (default: one for each core, as far as memory allows)"
    add("--jobs", type=_count, metavar="N", help=about)
    mark.set_defaults(run=_mark)
    return parser


def _path(text: str) -> Path:
    return Path(os.path.expanduser(text))


def _positive(text: str) -> float:
    try:
        if 0 < float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a number above 0")


def _count(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)
