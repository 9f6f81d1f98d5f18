import json

import numpy as np

from tests.support import paper


def hold(lesson):
    scores = lesson.scores
    assert 0.98 < scores.loc["MNIST's validation digits", "plain CNN"] < 0.993
    gains = scores["reader"] - scores["plain CNN"]
    assert gains.min() > -0.003 and gains[["moved 3 pixels right", "other styles"]].min() > 0.05
    more_refused = lesson.refused["class 10"] - lesson.refused["threshold"]
    assert more_refused["digits"] < 0 < more_refused[["clothes", "scribbles"]].min()

    assert lesson.belief_in_truth(lesson.found) > 0.9
    for digit in lesson.prepared:
        assert np.allclose(lesson.ndimage.center_of_mass(digit), 14, atol=1)

    medians = {name: np.median(values) for name, values in lesson.confidences.items()}
    assert 0.4 < medians["clothes"] < medians["digits"] > medians["scribbles"]
    assert np.mean(lesson.confidences["scribbles"] > 0.9) > 0.25

    upstrokes = np.arange(len(lesson.new_styles)) % len(lesson.synthetic.STYLES) < 4
    assert lesson.accuracy(lesson.plain_cnn, lesson.new_styles[upstrokes], 1) < 0.8

    assert lesson.readings["sheet.jpg"].text == "30719 | 52846"
    assert lesson.readings["cluttered.jpg"].text == "12.50 | 38?6"
    assert lesson.readings["cluttered.jpg"].confidence <= 0.5

    for folder, preparation, classes in [
        (lesson.reader_folder, "digits", 11),
        (lesson.model_folder, "grey", 3),
    ]:
        about = json.loads((folder / "about.json").read_text(encoding="utf-8"))
        model = lesson.keras.models.load_model(folder / "model.keras")
        assert (about["format"], about["preparation"]) == (2, preparation)
        assert len(about["class_names"]) == model.output_shape[1] == classes
        batch = lesson.validation_images[:20]
        assert np.array_equal(model(batch, training=True), model(batch)), "it holds augmentation"
    assert np.allclose(lesson.reloaded_probabilities, lesson.own_probabilities)

    right = []
    for seed, clutter in enumerate(2 * paper.CLUTTER):
        scene = paper.scene(lesson.test_images, lesson.test_labels, clutter, "ddddd", seed)
        reading = lesson.handwriting.read(scene.photo, lesson.reader.predict_on_batch)
        right.append(reading.digits == scene.text)
    assert np.mean(right) >= 0.7
