"""What marking leaves behind: the table of marks, the feedback pages and the class's summary."""

import csv
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from pathlib import Path
from urllib.parse import quote

from helpers.classroom.marking import Result
from helpers.classroom.pages import write_page
from helpers.exercises import catalogue, showing
from helpers.exercises.checker import CORRECT, UNSOLVED, WRONG, Mark
from helpers.predictions import as_text

MARKS, SUMMARY, FEEDBACK = "marks.csv", "summary.html", "feedback"
COMMONEST = 10
PRACTICE = "<p><small>These marks are for practice.</small></p>"


def write_reports(results: Sequence[Result], folder: Path) -> None:
    # The number keeps apart two names that differ only in what a file's name cannot hold.
    pages = {
        f"{FEEDBACK}/{number:03}-{_file_name(result.submission.name)}.html": result
        for number, result in enumerate(results, 1)
    }
    (folder / FEEDBACK).mkdir()
    _write_marks(pages, folder / MARKS)
    for page, result in pages.items():
        write_page(folder / page, f"Feedback on {result.submission.name}", _feedback(result))
    write_page(folder / SUMMARY, "The class's marks", "\n".join(_summary(pages)))


def _file_name(name: str) -> str:
    return re.sub(r"\W+", "-", name.removesuffix(".ipynb")).strip("-")[:60]


def _chapters(results: Iterable[Result]) -> list[str]:
    return sorted({result.submission.chapter for result in results if result.marks})


def _write_marks(pages: dict[str, Result], path: Path) -> None:
    names = [e.name for n in _chapters(pages.values()) for e in catalogue.exercises_of(n)]
    columns = ["submission", "chapter", "total", *names, "out_of", "note", "feedback"]
    with path.open("w", newline="", encoding="utf-8-sig", errors="backslashreplace") as file:
        csv.writer(file).writerow(columns)
        table = csv.DictWriter(file, columns, quoting=csv.QUOTE_NONNUMERIC)
        for page, result in pages.items():
            submission = result.submission
            row: dict[str, object] = {m.name: int(m.heading == CORRECT) for m in result.marks}
            if result.marks:
                row.update(total=result.total, out_of=len(result.marks))
            row.update(submission=as_text(submission.name), chapter=submission.chapter)
            table.writerow(row | {"note": submission.note, "feedback": page})


def _score(result: Result) -> str:
    return f"{result.total} of {len(result.marks)}" if result.marks else "not marked"


def _feedback(result: Result) -> str:
    submission, colours = result.submission, showing.palette()
    score = f"Chapter {submission.chapter}: {_score(result)}" if result.marks else "Not marked"
    parts = [f"<h1>{escape(submission.name)}</h1>", f"<h2>{score}</h2>"]
    parts += [f"<p>{escape(submission.note)}</p>"] if submission.note else []
    parts += [showing.verdict_html(mark, colours, solution=False) for mark in result.marks]
    return "\n".join([*parts, PRACTICE])


def _summary(pages: dict[str, Result]) -> Iterator[str]:
    yield "<h1>The class's marks</h1>"
    for chapter in _chapters(pages.values()):
        results = [r for r in pages.values() if r.marks and r.submission.chapter == chapter]
        marks = [mark for result in results for mark in result.marks]
        counts = Counter((mark.name, mark.heading) for mark in marks)
        mean = sum(result.total for result in results) / len(results)
        yield f"<h2>Chapter {chapter}</h2>"
        yield f"<p>{len(results)} marked, with a mean of {mean:.1f} of {len(results[0].marks)}.</p>"
        yield _table(
            ["Exercise", "Correct", "Wrong", "Not solved"],
            [
                [_code(mark.name), *(counts[mark.name, h] for h in (CORRECT, WRONG, UNSOLVED))]
                for mark in results[0].marks
            ],
        )
        if mistakes := _commonest(marks):
            yield "<h3>The commonest mistakes</h3>"
            yield _table(
                ["Count", "Exercise", "Diagnosis"],
                [[len(m), _code(m[0].name), showing.prose(m[0].advice)] for m in mistakes],
            )
    yield "<h2>Submissions</h2>"
    yield _table(
        ["File", "Chapter", "Marks", "Note"],
        [
            [
                f'<a href="{quote(page)}">{escape(result.submission.name)}</a>',
                result.submission.chapter,
                _score(result),
                escape(result.submission.note),
            ]
            for page, result in pages.items()
        ],
    )
    yield PRACTICE


def _commonest(marks: Iterable[Mark]) -> list[list[Mark]]:
    """Wrong answers in groups, largest first. Diagnoses that differ only in numbers are alike."""
    groups = defaultdict(list)
    for mark in marks:
        if mark.heading == WRONG:
            groups[mark.name, re.sub(r"[-+\d.\s]+", " ", mark.advice)].append(mark)
    return sorted(groups.values(), key=len, reverse=True)[:COMMONEST]


def _code(name: str) -> str:
    return f"<code>{escape(name)}</code>"


def _table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """The cells are HTML already."""
    lines = ["".join(f"<th>{heading}</th>" for heading in headings)]
    lines += ["".join(f"<td>{cell}</td>" for cell in row) for row in rows]
    return "<table>\n" + "".join(f"<tr>{line}</tr>\n" for line in lines) + "</table>"
