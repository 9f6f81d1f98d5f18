def hold(lesson):
    accuracy = {name: results["accuracy"].mean() for name, results in lesson.runs.items()}
    sure = {name: results["sure"].mean() for name, results in lesson.runs.items()}
    best = accuracy["batch normalisation"]

    for sweep in lesson.mlp_sweep, lesson.cnn_sweep:
        assert sweep[0] < sweep[2] > sweep[-1] and max(sweep) - sweep[2] < 0.01
    assert abs(accuracy["strides"] - accuracy["pooling"]) < 0.013
    assert accuracy["rate 0.1"] < accuracy["rate 0.1, warm-up"] < accuracy["strides"]
    assert abs(accuracy["label smoothing"] - best) < 0.006
    assert sure["label smoothing"] < sure["batch normalisation"] / 2
    assert accuracy["flips"] < best + 0.002

    errors = {name: 1 - score for name, score in lesson.on_test.items()}
    assert errors["fast_mlp"] < 0.02
    assert 0.3 < errors["fast_cnn"] / errors["fast_mlp"] < 0.7
    assert 0.25 < errors["best_cnn"] / errors["fast_cnn"] < 0.8
