import pytest

from helpers.saving import latest_path, unused_path


def test_each_run_gets_a_new_empty_folder(tmp_path):
    paths = [unused_path(str(tmp_path / "new" / "out"), "model") for _ in range(3)]
    assert [path.name for path in paths] == ["model-1", "model-2", "model-3"]
    assert not any(list(path.iterdir()) for path in paths)


def test_numbers_only_rise_so_that_the_newest_is_last(tmp_path):
    (tmp_path / "model-9").write_text("a file, not a folder")
    assert unused_path(tmp_path, "model").name == "model-10"


def test_latest_is_the_highest_number_with_a_model(tmp_path):
    for name in ["m[1]-2", "m[1]-10", "m[1]-old", "m[1]-big-50", "other-99"]:
        (tmp_path / name).mkdir()
        (tmp_path / name / "model.keras").touch()
    unused_path(tmp_path, "m[1]")  # A run that stopped before it saved.
    assert latest_path(tmp_path, "m[1]") == tmp_path / "m[1]-10"


@pytest.mark.parametrize("name", [".", "missing"])
def test_no_model_yet(tmp_path, name):
    with pytest.raises(ValueError, match="no saved model.*train and save"):
        latest_path(tmp_path / name, "model")
