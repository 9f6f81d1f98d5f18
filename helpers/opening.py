"""Opening a learner's files and folders, and saying in plain words why one cannot be read."""

import gzip
import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, cast

MOST_BYTES = 2 * 10**9
IMPOSTORS = {
    (b"version https://git-lfs",): "is a Git LFS pointer, not the file itself: run `git lfs pull`",
    (b"<!doctype", b"<html"): "is a web page, not a picture or a dataset: download the raw file",
}


@contextmanager
def open_file(path: Path) -> Iterator[IO[bytes]]:
    """Open a file, gzipped or not whatever its name says, and explain a failed download."""
    with explain_errors(path), path.open("rb") as file:
        start = file.read(64)
        file.seek(0)
        if not start:
            raise ValueError(f"{path} is empty, not a picture or a dataset: download it again.")
        for signature, problem in IMPOSTORS.items():
            if start.lstrip().lower().startswith(signature):
                raise ValueError(f"{path} {problem}.")
        yield (
            cast(IO[bytes], gzip.GzipFile(fileobj=file)) if start.startswith(b"\x1f\x8b") else file
        )


def contents(folder: Path) -> list[Path]:
    """List a folder by name, without what systems and archivers leave behind."""
    with explain_errors(folder):
        paths = [path for path in folder.iterdir() if not path.name.startswith((".", "__MACOSX"))]
    return sorted(paths, key=lambda path: (path.name.lower(), path.name))


def check_size(path: Path, size: int) -> None:
    """Refuse what would unpack to more bytes than a laptop can spare."""
    if size > MOST_BYTES:
        raise ValueError(f"{path} is over the limit of 2 GB once unpacked: use a part of it.")


@contextmanager
def explain_errors(path: Path) -> Iterator[None]:
    """Turn whatever goes wrong while reading into a ValueError that names the fix."""
    try:
        yield
    except (EOFError, struct.error, zlib.error, gzip.BadGzipFile, zipfile.BadZipFile):
        raise ValueError(f"{path} is truncated or damaged: download it again.") from None
    except OSError as error:
        raise ValueError(
            f"{path} cannot be read ({error.strerror}): check its name and permissions."
        ) from None
