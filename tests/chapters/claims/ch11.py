import numpy as np


def hold(lesson):
    assert lesson.shoe_names[lesson.best] == "sneaker"
    for fault in "divided by 255", "dark on white":
        assert lesson.accuracies[fault] < 0.36 and 0.7 < lesson.confidences[fault] < 0.81
    scaled_twice = lesson.shoe_model.predict_on_batch(lesson.shoes / 255)
    assert len(np.unique(scaled_twice.argmax(axis=1))) == 1
    assert lesson.by_number < 0.1 and lesson.by_name > 0.9
    assert lesson.accuracy == lesson.accuracies["as in training"]

    named = lesson.named.set_index("file")
    assert named.loc["bag.png", "confidence"] > 0.9
    assert sorted(named.loc[["sandal-1.png", "sandal-2.png"], "class"]) == ["sandal", "sneaker"]
    assert list(named.index[named["confidence"].isna()]) == ["broken.png"]
    assert 4 < lesson.file_size / lesson.model.count_params() < 4.2
    assert lesson.gaps.max() < 1e-4
