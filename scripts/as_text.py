"""Print a notebook as plain text, for `git diff`. It needs nothing but Python."""

import hashlib
import json
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path


def lines(notebook: dict) -> Iterator[str]:
    for cell in notebook["cells"]:
        yield f"\n# %% {cell['cell_type']} {cell.get('id', '')} {cell['metadata'] or ''}".rstrip()
        yield "".join(cell["source"])
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            if png := "".join(data.get("image/png", "")):
                yield f"> picture {hashlib.sha256(png.encode()).hexdigest()[:8]}"
            else:
                text = output.get("text") or data.get("text/plain") or output.get("evalue", "")
                yield from (f"> {line}" for line in "".join(text).splitlines())


if __name__ == "__main__":
    content = Path(sys.argv[1]).read_bytes()
    with suppress(ValueError):  # A file in the middle of a merge is shown as it is.
        content = "\n".join([*lines(json.loads(content)), ""]).encode()
    sys.stdout.buffer.write(content)
