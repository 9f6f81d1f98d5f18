"""What chapter 10's prose says, beyond its `expect` lines."""

import json

import numpy as np


def hold(lesson):
    the_photos(lesson)
    the_networks(lesson)
    the_shortcut(lesson)
    the_saved_model(lesson)


def the_photos(lesson):
    parts = lesson.training, lesson.validation, lesson.test
    assert len({name for part in parts for name in part.names}) == 150
    assert len(lesson.training.labels) < 100 and len(lesson.test.labels) == 30
    assert 0.38 < np.mean(lesson.validation.labels == lesson.class_names.index("mammal")) < 0.44
    assert lesson.rooster[:, :, 0].mean() > lesson.rooster[:, :, 2].mean() + 10


def the_networks(lesson):
    assert abs(lesson.plain_chain(1)) < 1e-6 and 0.9 < lesson.residual_chain(1) < 1.1
    assert max(lesson.scratch_history["accuracy"]) > 0.9
    assert max(lesson.scratch_history["val_accuracy"]) > 0.5
    assert lesson.train_features.shape[1] == 960
    least, lower, upper, most = np.percentile(lesson.spreads, [0, 25, 75, 100])
    assert least < 0.02 and upper < 2.6 * lower and most < 3
    assert sum(np.prod(array.shape) for array in lesson.head.trainable_weights) < 4000
    assert lesson.head_history["accuracy"][-1] > 0.97
    gain = lesson.scores["fine-tuned"] - lesson.scores["frozen"]
    assert abs(gain) * len(lesson.validation.labels) < 2.5

    # Fine-tuning moved the last stage's filters in the copy, and nothing else anywhere.
    copies = lesson.tuned.get_layer("backbone").layers
    for frozen, tuned in zip(lesson.backbone.layers, copies, strict=True):
        is_same = all(map(np.array_equal, frozen.get_weights(), tuned.get_weights()))
        is_last_filters = frozen.name.startswith("layer4") and hasattr(frozen, "kernel")
        assert is_same != is_last_filters, frozen.name


def the_shortcut(lesson):
    assert lesson.biased_usual == 1 and lesson.biased_swapped <= 0.2
    assert lesson.mixed_swapped > lesson.biased_swapped + 0.3


def the_saved_model(lesson):
    about = json.loads((lesson.model_folder / "about.json").read_text(encoding="utf-8"))
    assert about == {"format": 2, "class_names": lesson.class_names, "preparation": "photo"}
    assert (lesson.model_folder / "model.keras").stat().st_size < 50_000_000
    saved = lesson.keras.models.load_model(lesson.model_folder / "model.keras")
    assert np.allclose(saved(lesson.test.images[:4]), lesson.probabilities[:4], atol=1e-4)
