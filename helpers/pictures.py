"""Finding picture files, and opening one as upright grey pixels."""

import warnings
from pathlib import Path
from typing import IO

import numpy as np
from PIL import Image, ImageOps, ImageStat

from helpers.opening import contents, open_file

MOST_PIXELS = 150_000_000
EXTENSIONS = (
    ".avif", ".bmp", ".gif", ".heic", ".heif", ".jfif", ".jpeg", ".jpg",
    ".pbm", ".pgm", ".png", ".ppm", ".tif", ".tiff", ".webp",
)  # fmt: skip
# Pillow knows more, but opens some of those by running another program.
FORMATS = ["AVIF", "BMP", "GIF", "JPEG", "PNG", "PPM", "TIFF", "WEBP"]
HEIC_BRANDS = (b"ftyphei", b"ftyphev", b"ftypmif1")
WHITES = [2**bits - 1 for bits in (1, 8, 10, 12, 14, 16)]


def list_pictures(path: str | Path) -> list[Path]:
    """Return the file that `path` names, or the pictures directly inside that folder, by name."""
    path = Path(path).expanduser()
    if not path.exists():
        raise ValueError(f"{path} does not exist: check its spelling, starting from {Path.cwd()}.")
    pictures = list(filter(is_picture, contents(path))) if path.is_dir() else [path]
    if not pictures:
        raise ValueError(f"{path} holds no pictures: put JPEG, PNG or HEIC files directly in it.")
    return pictures


def is_picture(path: Path) -> bool:
    """Is this a file that is named like a picture?"""
    return path.suffix.lower() in EXTENSIONS and path.is_file()


def enable_heic() -> None:
    """Let Pillow's `Image.open` read HEIC, the format in which iPhones save photos."""
    import pi_heif

    pi_heif.register_heif_opener()


def open_grey(path: str | Path, longest_side: int = 1024) -> np.ndarray:
    """Return the picture as a 2-D uint8 array, upright, shrunk if need be to `longest_side`."""
    path = Path(path).expanduser()
    # Given a name and not an open file, Pillow scrambles an uncompressed TIFF that is on its side.
    with open_file(path) as file, warnings.catch_warnings(action="ignore"):
        try:
            grey = _decode(file, longest_side)
        except ImportError:
            raise ValueError(
                f"{path} is a HEIC photo, which needs one more package: run `%pip install pi-heif` "
                "in a cell and try again."
            ) from None
        except Image.DecompressionBombError:
            raise ValueError(
                f"{path} has more than {MOST_PIXELS // 10**6} megapixels: crop it or shrink it."
            ) from None
        except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
            raise ValueError(
                f"{path} is damaged, cut short or not a picture: copy it again, or save it as a "
                "JPEG or PNG."
            ) from error
    grey.thumbnail((longest_side, longest_side), Image.Resampling.BOX)
    return np.array(grey)


def open_small_grey(path: Path, size: int) -> np.ndarray:
    """The whole picture, upright and grey, stretched to a square."""
    picture = Image.fromarray(open_grey(path, longest_side=256))
    return np.asarray(picture.resize((size, size), Image.Resampling.LANCZOS))


def _decode(file: IO[bytes], longest_side: int) -> Image.Image:
    # Go by the first bytes, since phones and chat apps often leave a HEIC named .jpg.
    if is_heic := file.read(16).startswith(HEIC_BRANDS, 4):
        enable_heic()
    picture = Image.open(file, formats=[*FORMATS, "HEIF"] if is_heic else FORMATS)
    if picture.width * picture.height > MOST_PIXELS:
        raise Image.DecompressionBombError
    # A JPEG can skip its colours, and decode straight to about the size wanted.
    shrink = max(1, 1.03 * max(picture.size) / longest_side)
    picture.draft("L", (max(1, int(picture.width / shrink)), max(1, int(picture.height / shrink))))
    ImageOps.exif_transpose(picture, in_place=True)
    if picture.mode.startswith(("I", "F")):
        return _scale_to_bytes(picture)
    return _fill_background(picture) if picture.has_transparency_data else picture.convert("L")


def _scale_to_bytes(picture: Image.Image) -> Image.Image:
    """Pillow would clip at 255. Sensors fill only 10, 12 or 14 of a file's 16 bits."""
    pixels = np.nan_to_num(np.array(picture, np.float32), copy=False)
    brightest = pixels.max()
    white = next((white for white in WHITES if brightest <= white), brightest)
    return Image.fromarray((pixels * (255 / white)).round().clip(0, 255).astype(np.uint8))


def _fill_background(picture: Image.Image) -> Image.Image:
    """A page with see-through margins gets more of its paper, and bare ink a contrasting one."""
    grey, alpha = picture.convert("RGBA").convert("LA").split()
    if not (box := alpha.getbbox()):
        return alpha
    shown = ImageStat.Stat(grey, alpha)
    if ImageStat.Stat(alpha.crop(box)).mean[0] > 200 and shown.stddev[0] > 5:
        background = shown.median[0]
    else:
        background = 255 if sum(grey.histogram(alpha)[:128]) > shown.count[0] / 5 else 0
    return Image.composite(grey, Image.new("L", grey.size, background), alpha)
