import base64
import io

import numpy as np
from PIL import Image

from helpers import plots
from helpers.plots import figures


def test_a_colour_photo_keeps_its_colour_and_proportions(monkeypatch):
    outputs = []
    monkeypatch.setattr(figures, "display", lambda data, **_: outputs.append(data))
    plots.images([np.full((20, 40, 3), (255, 0, 0), np.uint8)], title="A red photo")
    drawn = Image.open(io.BytesIO(base64.b64decode(outputs[0]["image/png"]))).convert("RGB")
    red = np.argwhere((np.array(drawn) == (255, 0, 0)).all(axis=2))
    height, width = np.ptp(red, axis=0)
    assert 1.9 < width / height < 2.1
