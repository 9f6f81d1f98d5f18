import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from helpers import pictures
from helpers.pictures import list_pictures, open_grey

PAGE = np.full((48, 64), 200, np.uint8)
PAGE[8:24, 8:16] = 40
INK = PAGE < 100
ROOT = Path(__file__).parents[2]
# PAGE with EXIF orientation 6. It is a file because the decoder that we install cannot encode.
HEIC = ROOT / "tests/support/page_on_its_side.heic"


def assert_is_page(pixels):
    assert pixels.dtype == np.uint8
    assert np.abs(pixels.astype(int) - PAGE).mean() < 2


@pytest.mark.parametrize(
    ("mode", "suffix"),
    [("L", "png"), ("P", "gif"), ("RGB", "bmp"), ("RGB", "webp"), ("RGBA", "png"),
     ("CMYK", "jpg"), ("RGB", "JPG"), ("F", "tif"), ("L", "pgm")],
)  # fmt: skip
def test_modes_and_formats(tmp_path, mode, suffix):
    Image.fromarray(PAGE).convert(mode).save(tmp_path / f"a.{suffix}")
    assert_is_page(open_grey(tmp_path / f"a.{suffix}"))


@pytest.mark.parametrize("suffix", ["png", "tif"])
@pytest.mark.parametrize("bits", [8, 10, 12, 14, 16])
def test_deep_pixels_are_scaled_by_the_bits_in_use(tmp_path, suffix, bits):
    Image.fromarray(np.uint16(PAGE / 255 * (2**bits - 1))).save(tmp_path / f"a.{suffix}")
    assert_is_page(open_grey(tmp_path / f"a.{suffix}"))


@pytest.mark.parametrize("suffix", ["jpg", "png", "tif"])
@pytest.mark.parametrize(("orientation", "turns"), [(1, 0), (3, 2), (6, 1), (8, 3)])
@pytest.mark.parametrize("mode", ["L", "RGB"])
def test_turned_upright(tmp_path, orientation, turns, suffix, mode):
    exif = Image.Exif()
    exif[0x0112] = orientation
    path = tmp_path / f"a.{suffix}"
    Image.fromarray(np.rot90(PAGE, turns)).convert(mode).save(path, exif=exif.tobytes())
    assert_is_page(open_grey(path))


def test_heic_is_known_by_content_and_says_what_to_install(tmp_path, monkeypatch):
    (tmp_path / "a.jpg").write_bytes(HEIC.read_bytes())
    assert_is_page(open_grey(tmp_path / "a.jpg"))
    monkeypatch.setitem(sys.modules, "pi_heif", None)
    with pytest.raises(ValueError, match=r"a\.jpg.*pip install pi-heif"):
        open_grey(tmp_path / "a.jpg")


@pytest.mark.parametrize("tone", [0, 100, 160, 255])
def test_any_ink_survives_a_transparent_background(tmp_path, tone):
    Image.fromarray(np.uint8(np.dstack([INK * 0 + tone, INK * 255]))).save(tmp_path / "a.png")
    grey = open_grey(tmp_path / "a.png").astype(int)
    assert abs(grey[INK].mean() - grey[~INK].mean()) > 127


@pytest.mark.parametrize("margin", [1, 40])
def test_transparent_margins_become_more_paper(tmp_path, margin):
    Image.fromarray(np.pad(np.dstack([PAGE, PAGE * 0 + 255]), [(margin,), (margin,), (0,)])).save(
        tmp_path / "a.png"
    )
    expected = np.pad(PAGE, margin, constant_values=200)
    assert np.array_equal(open_grey(tmp_path / "a.png"), expected)


def test_shrinks_but_never_enlarges(tmp_path):
    Image.new("RGB", (1200, 900)).save(tmp_path / "a.jpg")
    assert open_grey(tmp_path / "a.jpg", 100).shape == (75, 100)
    assert open_grey(tmp_path / "a.jpg", 5000).shape == (900, 1200)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not a picture"),
        (b"<html>Not found</html>", "not a picture"),
        (b"version https://git-lfs.github.com/spec/v1\n", "Git LFS"),
        (b"P5 13000 12000 255\n", "150 megapixels"),  # a header, with no pixels behind it
        (b"P5 90000 90000 255\n", "150 megapixels"),
    ],
)
def test_bad_files_are_named(tmp_path, content, cause):
    (tmp_path / "a.png").write_bytes(content)
    with pytest.raises(ValueError, match=rf"a\.png.*{cause}"):
        open_grey(tmp_path / "a.png")


@pytest.mark.parametrize("suffix", ["jpg", "png"])
def test_cut_short(tmp_path, suffix):
    path = tmp_path / f"a.{suffix}"
    Image.fromarray(np.random.RandomState(0).randint(256, size=(64, 64), dtype=np.uint8)).save(path)
    path.write_bytes(path.read_bytes()[:-900])
    with pytest.raises(ValueError, match="cut short"):
        open_grey(path)


def test_heic_cut_short(tmp_path):
    (tmp_path / "a.heic").write_bytes(HEIC.read_bytes()[:-60])
    with pytest.raises(ValueError, match="cut short"):
        open_grey(tmp_path / "a.heic")


def test_pillow_itself_can_be_made_to_open_heic():
    code = (
        "from PIL import Image; from helpers import pictures; pictures.enable_heic();"
        f"assert Image.open({str(HEIC)!r}).convert('RGB').size == (64, 48)"
    )
    subprocess.run([sys.executable, "-c", code], check=True, cwd=ROOT)


def test_listing(tmp_path):
    for name in ["b.JPG", "a.png", "C.heic", "._a.png", "notes.txt"]:
        (tmp_path / name).touch()
    (tmp_path / "folder.png").mkdir()
    assert [path.name for path in list_pictures(tmp_path)] == ["a.png", "b.JPG", "C.heic"]
    assert list_pictures(str(tmp_path / "a.png")) == [tmp_path / "a.png"]
    with pytest.raises(ValueError, match="holds no pictures"):
        list_pictures(tmp_path / "folder.png")


@pytest.mark.parametrize("function", [pictures.list_pictures, pictures.open_grey])
def test_missing_path(tmp_path, function):
    with pytest.raises(ValueError, match="nowhere"):
        function(tmp_path / "nowhere")
