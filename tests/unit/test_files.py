import gzip
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw

from helpers.files import read_dataset, write_picture_folder
from tests.unit.test_idx import QUICK, idx_bytes
from tests.unit.test_tables import IMAGES, LABELS, NAMES, join, make_images, make_rows

CLASSES = np.repeat([0, 1, 2], [6, 3, 3])
IMAGE_FILE, LABEL_FILE = "train-images-idx3-ubyte", "train-labels-idx1-ubyte"


def write(folder, files):
    """Write arrays in the format that each name suggests, and text as it is."""
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, str):
            path.write_text(content)
        elif name.endswith(".npz"):
            np.savez_compressed(path, np.array(content, np.uint8))
        elif name.lower().endswith((".png", ".jpg")):
            Image.fromarray(content).save(path)
        else:
            pack = gzip.compress if name.endswith(".gz") else bytes
            path.write_bytes(pack(idx_bytes(np.array(content))))
    return folder


def pair(images=IMAGE_FILE, labels=LABEL_FILE):
    return {images: IMAGES, labels: LABELS}


def pictures(prefix="", names=("0", "1", "7")):
    return {f"{prefix}{names[CLASSES[i]]}/{i:02}.png": IMAGES[i] for i in range(12)}


def check(dataset, names=("0", "1", "7")):
    np.testing.assert_array_equal(dataset.images, IMAGES, strict=True)
    np.testing.assert_array_equal(dataset.labels, CLASSES)
    assert dataset.class_names == list(names)


TABLE = join(make_rows(names=NAMES))
LAYOUTS = {
    "plain": pair(),
    "dots": pair("train-images.idx3-ubyte", "train-labels.idx1-ubyte"),
    "mixed": pair("t10k-images.idx3-ubyte", "t10k-labels-idx1-ubyte.gz"),
    "side by side": pair() | pair(f"{IMAGE_FILE}.gz", f"{LABEL_FILE}.gz"),
    "unzipped": pair(f"{IMAGE_FILE}/{IMAGE_FILE}", f"{LABEL_FILE}/{LABEL_FILE}"),
    "torchvision": pair(f"MNIST/raw/{IMAGE_FILE}", f"MNIST/raw/{LABEL_FILE}"),
    "KMNIST": pair("kmnist-train-imgs.npz", "kmnist-train-labels.npz"),
    "Kaggle": {"train.csv": TABLE, "test.csv": "", "sample_submission.csv": ""},
    "table and a preview": {"mine.CSV": TABLE, "plots/a.png": IMAGES[0]},
    "pictures": pictures() | {"0/._00.png": "", ".git/a.png": IMAGES[0], "notes.csv": ""},
    "zipped on a Mac": pictures("pets/") | {"__MACOSX/pets/0/._00.png": ""},
    "train and test": pictures("train/") | {"test/0/a.png": IMAGES[0]},
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(tmp_path, layout, capsys):
    check(read_dataset(write(tmp_path, LAYOUTS[layout])))
    (line,) = capsys.readouterr().out.splitlines()
    assert line.startswith("Found 12 images in 3 classes (0, 1, 7)")


def test_the_test_part_is_left_out_unless_named(tmp_path, capsys):
    write(tmp_path, pair() | {"t10k-images-idx3-ubyte": IMAGES[:2]})
    check(read_dataset(tmp_path))
    assert "left out t10k-images-idx3-ubyte" in capsys.readouterr().out
    check(read_dataset(tmp_path / LABEL_FILE))
    test = read_dataset(tmp_path / "t10k-images-idx3-ubyte")
    assert (len(test.images), test.labels, test.class_names) == (2, None, [])


def test_a_train_may_be_a_class(tmp_path):
    names = ("bus", "car", "train")
    check(read_dataset(write(tmp_path, pictures(names=names))), names)


def test_home_folder(tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    write(tmp_path / "mine", pair())
    check(read_dataset("~/mine"))


SIDEWAYS = IMAGES.transpose(0, 2, 1)
LETTERS = {f"emnist-letters-{IMAGE_FILE}.gz": SIDEWAYS, f"emnist-letters-{LABEL_FILE}": CLASSES + 1}


def test_emnist(tmp_path):
    check(read_dataset(write(tmp_path, LETTERS)), "ABC")
    write(tmp_path, {"emnist-letters-mapping.txt": "1 88 120\n2 89 121\n3 90 122\n"})
    check(read_dataset(tmp_path), "XYZ")
    write(tmp_path, {"emnist-balanced-train.csv": join(make_rows(SIDEWAYS))})
    write(tmp_path, {"emnist-balanced-mapping.txt": "0 48\n1 65\n7 97\n"})
    check(read_dataset(tmp_path / "emnist-balanced-train.csv"), "0Aa")


def test_loose_pictures_of_any_size_and_colour_are_unlabelled(tmp_path, capsys):
    files = {"a.JPG": np.full((300, 90, 3), 200, np.uint8), "b.Png": np.full((5, 5), 9, np.uint8)}
    dataset = read_dataset(write(tmp_path, files | {"c.pdf": ""}))
    assert dataset.labels is None
    assert [np.unique(image).tolist() for image in dataset.images] == [[200], [9]]
    assert "left out c.pdf" in capsys.readouterr().out


def test_handwriting_becomes_light_on_dark(tmp_path):
    page = Image.new("L", (200, 200), 230)
    ImageDraw.Draw(page).ellipse((20, 20, 80, 110), outline=30, width=6)
    page.save(tmp_path / "o.png")
    (image,) = read_dataset(tmp_path, handwriting=True).images
    assert image[0, 0] == 0 and image.max() > 200


BAD = {
    "no IDX files, table or pictures": {"notes.txt": ""},
    "labels without images": {LABEL_FILE: LABELS},
    "12 images but .* 11 labels": pair() | {LABEL_FILE: LABELS[1:]},
    "not 28x28 images": pair() | {IMAGE_FILE: IMAGES[:, 1:]},
    "only one class, '4'": pair() | {LABEL_FILE: [4] * 12},
    "only one class, 'cat'": {"cat/a.png": IMAGES[0], "cat/b.png": IMAGES[1]},
    "only one image of class 'dog'": pictures() | {"dog/a.png": IMAGES[0]},
    "dog has no pictures": pictures() | {"dog/deeper/a.png": IMAGES[0]},
    "broken.png is damaged": pictures() | {"0/broken.png": "text"},
    "several datasets": pair() | LETTERS,
    "does not name every label": LETTERS | {"emnist-letters-mapping.txt": "1 65 97\n"},
    "Git LFS": {"train.csv": "version https://git-lfs.github.com/spec/v1\n"},
}


@pytest.mark.parametrize("cause", BAD)
def test_bad_folders_name_the_cause(tmp_path, cause, capsys):
    with pytest.raises(ValueError, match=cause) as error:
        read_dataset(write(tmp_path, BAD[cause]))
    assert str(tmp_path) in str(error.value)
    assert not capsys.readouterr().out


def test_bad_paths(tmp_path):
    write(tmp_path, {"a.png": IMAGES[0], "data.bin": IMAGES})
    for name, cause in [("gone", "not exist"), ("a.png", "its folder"), ("data.bin", "rename it")]:
        with pytest.raises(ValueError, match=f"{name} .*{cause}"):
            read_dataset(tmp_path / name)
    with pytest.raises(ValueError, match="empty"):
        read_dataset("")


@QUICK
@given(st.integers(0, 99), st.permutations(CLASSES))
def test_picture_folder_round_trip(tmp_path_factory, seed, labels):
    folder, images = tmp_path_factory.mktemp("pictures"), make_images(seed)
    write_picture_folder(folder, images, labels, ["Bag", "Coat", "T-shirt/top", "Unused"])
    dataset = read_dataset(folder)
    assert dataset.class_names == ["Bag", "Coat", "T-shirt-top"]
    np.testing.assert_array_equal(dataset.images, images[np.argsort(labels, kind="stable")])


def test_writing_again_changes_nothing(tmp_path):
    write(tmp_path, {"a/00000.png": "mine", "a/other.txt": "mine too"})
    states = []
    for images in (IMAGES, 255 - IMAGES):
        write_picture_folder(tmp_path, images, CLASSES, ["a", "b", "c"])
        states.append({path: path.read_bytes() for path in tmp_path.glob("*/*")})
    assert states[0] == states[1] and len(states[0]) == 13
    assert (tmp_path / "a/00000.png").read_text() == "mine"


def test_classes_never_share_a_folder(tmp_path):
    with pytest.raises(ValueError, match="share a subfolder"):
        write_picture_folder(tmp_path, IMAGES, CLASSES, ["a", "A", "b"])


def test_importing_is_light():
    code = "import sys, helpers.files; assert not {'pandas', 'scipy'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(__file__).parents[1])


def test_unlabelled_pictures_keep_their_names(tmp_path):
    for name, grey in ("b.png", 200), ("a.png", 100):
        Image.new("L", (28, 28), grey).save(tmp_path / name)
    found = read_dataset(tmp_path)
    assert (found.file_names, found.images[:, 0, 0].tolist()) == (["a.png", "b.png"], [100, 200])
