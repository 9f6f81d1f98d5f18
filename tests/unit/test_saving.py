from helpers.saving import unused_path


def test_each_run_gets_a_new_empty_folder(tmp_path):
    paths = [unused_path(str(tmp_path / "new" / "out"), "model") for _ in range(3)]
    assert [path.name for path in paths] == ["model-1", "model-2", "model-3"]
    assert not any(list(path.iterdir()) for path in paths)


def test_numbers_only_rise_so_that_the_newest_is_last(tmp_path):
    (tmp_path / "model-9").write_text("a file, not a folder")
    assert unused_path(tmp_path, "model").name == "model-10"
