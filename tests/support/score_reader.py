"""Score a saved digit reader on generated scenes, and time a 12-megapixel photo.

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


def seconds_for_a_large_photo(predict, clutter):
    photo = paper.scene(*data.load_mnist()[1], clutter, "ddddd", seed=0).photo
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "photo.jpg")
        Image.fromarray(photo).resize((4000, 3000)).convert("RGB").save(path, quality=92)
        started = time.perf_counter()
        handwriting.read(path, predict)
        return round(time.perf_counter() - started, 2)


if __name__ == "__main__":
    startup.start_tensorflow()
    import keras

    predict = keras.models.load_model(Path(sys.argv[1], "model.keras")).predict_on_batch
    print(score(predict, seed=int(sys.argv[2])).to_string())
    print({clutter: seconds_for_a_large_photo(predict, clutter) for clutter in paper.CLUTTER})
