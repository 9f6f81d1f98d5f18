"""Score a saved digit reader on generated scenes, and on 12-megapixel photos of tiny writing.

python -m tests.support.score_reader outputs/06/digit-reader-1 SEED
"""

import itertools
import sys
import tempfile
import time
from pathlib import Path

import pandas as pd
from PIL import Image

from helpers import data, handwriting, startup
from tests.support import paper


def score(predict, seed, rounds=2):
    digits, rows = data.load_mnist()[1], []
    cases = itertools.product(range(rounds), paper.CLUTTER, [*paper.LAYOUTS, ""])
    for number, (_, clutter, layout) in enumerate(cases):
        scene = paper.scene(*digits, clutter, layout, (seed, number))
        reading = handwriting.read(scene.photo, predict)
        wanted = "".join(filter(str.isdigit, scene.text))
        originals = predict(scene.originals).argmax(axis=1) if layout else []
        rows.append(
            {
                "kind": "written" if layout else "blank",
                "scenes": 1,
                "marks found": len(reading.images) == len(wanted),
                "digits right": reading.digits == wanted,
                "originals right": "".join(map(str, originals)) == wanted,
                "text right": reading.text == scene.text,
                "wrong at 0.9": reading.digits != wanted and (reading.confidence or 0) >= 0.9,
            }
        )
    return pd.DataFrame(rows).groupby("kind").sum()


def score_large_photos(predict, seed):
    """Tiny writing is the slowest to read, since it is searched for twice."""
    digits, rows = data.load_mnist()[1], {}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "photo.jpg")
        for number, clutter in enumerate(paper.CLUTTER):
            scene = paper.from_afar(*digits, clutter, "ddddd", (seed, number))
            Image.fromarray(scene.photo).convert("RGB").save(path, quality=92)
            started = time.process_time()
            reading = handwriting.read(path, predict)
            rows[clutter] = (
                scene.text,
                reading.text,
                reading.confidence,
                time.process_time() - started,
            )
    return pd.DataFrame(rows, index=["written", "read", "confidence", "CPU seconds"]).T


if __name__ == "__main__":
    startup.start_tensorflow()
    import keras

    predict = keras.models.load_model(Path(sys.argv[1], "model.keras")).predict_on_batch
    print(score(predict, seed=int(sys.argv[2])).to_string())
    print(score_large_photos(predict, seed=int(sys.argv[2])).to_string())
