import re
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw

from helpers import opening
from helpers.files import list_picture_folder, read_dataset, write_picture_folder
from tests.support.datasets import IMAGES, LABELS, NAMES, QUICK, join, make_images, make_rows, write

CLASSES = np.repeat([0, 1, 2], [6, 3, 3])
IMAGE_FILE, LABEL_FILE = "train-images-idx3-ubyte", "train-labels-idx1-ubyte"


def pair(images=IMAGE_FILE, labels=LABEL_FILE):
    return {images: IMAGES, labels: LABELS}


def pictures(prefix="", names=("0", "1", "7")):
    return {f"{prefix}{names[CLASSES[i]]}/{i:02}.png": IMAGES[i] for i in range(12)}


def check(dataset, names=("0", "1", "7")):
    np.testing.assert_array_equal(dataset.images, IMAGES, strict=True)
    np.testing.assert_array_equal(dataset.labels, CLASSES)
    assert dataset.class_names == list(names)


def loose(prefix="", first=0):
    return {f"{prefix}{i:02}.png": IMAGES[i - first] for i in range(first, first + 12)}


def listing(row="{i:02}.png,{label}", header="file,label\n"):
    return header + "".join(row.format(i=i, label=label) + "\n" for i, label in enumerate(LABELS))


def deeper(prefix):
    """Put the second half of class 0 in a subfolder of its own."""
    return {re.sub(r"0/(0[3-5])", rf"0/{prefix}\1", name): i for name, i in pictures().items()}


OTHER = IMAGES[0]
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
    "train_images": pictures("train_images/") | loose("test_images/"),
    "a test beside the classes": pictures() | loose("test/"),
    "a part inside each class": deeper("train/") | {"0/val/a.png": OTHER},
    "subfolders of a class": deeper("monday/phone/"),
    "trainingSet": pictures("trainingSet/trainingSet/")
    | pictures("trainingSample/")
    | loose("testSet/"),
    "seg_train": pictures("seg_train/seg_train/") | pictures("seg_test/") | loose("seg_pred/"),
    "train, valid and more": pictures("Train/") | pictures("valid/") | {"docs/a.png": OTHER},
    "a wrapper and a preview": pictures("pets/") | {"preview.png": OTHER, "notes.csv": "a,b"},
    "labels CSV": loose() | {"labels.csv": listing(), "unlisted.png": OTHER},
    "labels CSV with no header": loose("images/") | {"a.csv": listing("{label},{i:02}.png", "")},
    "labels CSV with an index": loose() | {"a.csv": listing("{i},{i:02}.png,{label}", ",f,kind\n")},
    "labels CSV from Windows": loose("images/")
    | {"a.csv": listing(r"C:\me\Images\{i:02}.PNG;{label};Lee", "Pets\n\nfile;Class;by\n")},
    "labels CSV of floats": loose() | {"a.csv": listing("{i}.0,{label}.0")},
    "labels CSV by id": loose("train/")
    | loose("test/", first=6)
    | {"trainLabels.csv": listing("{i},{label}", "id,label\n"), "sampleSubmission.csv": "6,0"},
    "labels CSV for both parts": loose("train/")
    | {"test/00.png": OTHER, "a.csv": listing("train/{i:02}.png,{label}") + "test/00.png,9"},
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


@pytest.mark.parametrize(
    "names",
    [("bus", "car", "train"), ("flask", "steam_train", "test_tube"), ("invalid", "torn", "valid")],
)
def test_a_class_may_sound_like_a_part(tmp_path, names):
    check(read_dataset(write(tmp_path, pictures(names=names))), names)


def test_what_is_left_out_is_named(tmp_path, capsys):
    write(tmp_path, pictures() | loose("test/") | {"0/notes.txt": "a"})
    (tmp_path / "New folder").mkdir()
    check(read_dataset(tmp_path))
    assert capsys.readouterr().out.endswith("; left out 0/notes.txt, New folder, test.\n")


@pytest.mark.parametrize("layout", ["plain", "Kaggle", "zipped on a Mac", "labels CSV by id"])
def test_zips(tmp_path, layout):
    folder = write(tmp_path / "mine", LAYOUTS[layout])
    check(read_dataset(shutil.make_archive(folder, "zip", folder)))


def test_bad_zips_are_named(tmp_path, monkeypatch):
    folder = write(tmp_path / "mine", pictures() | {"0/broken.png": "text"})
    archive = shutil.make_archive(folder, "zip", folder)
    with pytest.raises(ValueError, match=re.escape(f"{Path(archive, '0/broken.png')} is damaged")):
        read_dataset(archive)
    monkeypatch.setattr(opening, "MOST_BYTES", 1000)
    with pytest.raises(ValueError, match="mine.zip is over the limit"):
        read_dataset(archive)


def test_a_labels_csv_may_be_given_itself(tmp_path):
    table = listing().replace(",7", ",été").encode("cp1252")
    write(tmp_path, loose("train/") | {"train.csv": table})
    write(tmp_path, {"test/00.png": IMAGES[5], "test/01.png": OTHER, "test.csv": "00,b\n01,a"})
    check(read_dataset(tmp_path / "train.csv"), ["0", "1", "été"])
    paths, labels, _ = list_picture_folder(tmp_path / "test.csv")
    assert (paths, labels.tolist()) == (sorted(tmp_path.glob("test/*")), [1, 0])


def test_listing_a_folder_opens_no_picture(tmp_path):
    training = dict.fromkeys(pictures("seg_train/"), "not a picture")
    paths, labels, names = list_picture_folder(write(tmp_path, training | pictures("seg_test/")))
    assert paths == [tmp_path / name for name in training]
    assert (labels.tolist(), names) == (CLASSES.tolist(), ["0", "1", "7"])
    with pytest.raises(ValueError, match="not a folder of pictures"):
        list_picture_folder(write(tmp_path / "idx", pair()))


def test_a_link_back_up_adds_no_pictures(tmp_path):
    (write(tmp_path, pictures()) / "0/up").symlink_to(tmp_path)
    check(read_dataset(tmp_path))


@pytest.mark.parametrize("name", ["a.png", "data.bin"])
def test_one_file_alone_is_unlabelled(tmp_path, name):
    write(tmp_path, {"a.png": IMAGES[0], "data.bin": IMAGES[:1]})
    found = read_dataset(tmp_path / name)
    assert found.labels is None and np.array_equal(found.images, IMAGES[:1])


def test_home_folder(tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    write(tmp_path / "mine", pair())
    check(read_dataset("~/mine"))
    write_picture_folder("~/copy", IMAGES, CLASSES, ["0", "1", "7"])
    check(read_dataset(tmp_path / "copy"))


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
    "12 images but .* shape \\(11,\\)": pair() | {LABEL_FILE: LABELS[1:]},
    "not 28x28 images": pair() | {IMAGE_FILE: IMAGES[:, 1:]},
    "only one class, '4'": pair() | {LABEL_FILE: [4] * 12},
    "only one class, 'cat'": {"cat/a.png": IMAGES[0], "cat/b.png": IMAGES[1]},
    "only one image of class 'dog'": pictures() | {"dog/a.png": IMAGES[0]},
    "training part, or a class like 'car'": pictures("train/") | pictures("car/"),
    "line 14, names 'gone.png', which fits 0": loose() | {"a.csv": listing() + "gone.png,1"},
    "line 2, names '00.png', which fits 2": loose("a/") | loose("b/") | {"a.csv": listing()},
    "lines 2 and 14, give '00.png' different": loose() | {"a.csv": listing() + "00.png,1"},
    "line 11, has 3 cell": loose() | {"a.csv": listing().replace("09.png,7", "09.png,7,5")},
    "line 11, has no label": loose() | {"a.csv": listing().replace("09.png,7", "09.png,")},
    "could be the labels": loose() | {"a.csv": listing("{i:02}.png,{label},a", "f,kind,by\n")},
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
    write(tmp_path, {"a.csv": listing()})
    for name, cause in [("gone", "not exist"), ("a.csv", "names no pictures")]:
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
    subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(__file__).parents[2])


def test_unlabelled_pictures_keep_their_names(tmp_path):
    for name, grey in ("b.png", 200), ("a.png", 100):
        Image.new("L", (28, 28), grey).save(tmp_path / name)
    found = read_dataset(tmp_path)
    assert (found.file_names, found.images[:, 0, 0].tolist()) == (["a.png", "b.png"], [100, 200])
