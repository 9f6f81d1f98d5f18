def hold(lesson):
    assert lesson.shoe_names[lesson.best] == "sneaker"
    for fault in "divided by 255", "dark on white":
        assert lesson.accuracies[fault] < 0.36 and 0.7 < lesson.confidences[fault] < 0.81
    assert lesson.answer_counts["divided by 255"].max() == len(lesson.shoes)
    assert lesson.by_number < 0.1 and lesson.by_name > 0.9
    assert lesson.accuracy == lesson.accuracies["as in training"]

    named = lesson.named.set_index("file")
    assert named.loc["bag.png", "confidence"] > 0.9
    assert named.loc["sandal-1.png", "class"] == "sneaker"
    assert named.loc["boot-1.png", "class"] == "ankle boot"
    assert f"{named.loc['boot-1.png', 'confidence']:.1%}" == "99.9%"
    assert list(named.index[named["confidence"].isna()]) == ["broken.png"]
    assert 4 < lesson.file_size / lesson.model.count_params() < 4.2
    assert lesson.gaps.max() < 1e-4
