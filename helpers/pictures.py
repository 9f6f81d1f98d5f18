"""Finding picture files, and opening one as upright grey pixels."""

import warnings
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps, ImageStat

MOST_PIXELS = 150_000_000
EXTENSIONS = {
    ".avif", ".bmp", ".gif", ".heic", ".heif", ".jfif", ".jpeg", ".jpg",
    ".pbm", ".pgm", ".png", ".ppm", ".tif", ".tiff", ".webp",
}  # fmt: skip
# Pillow knows more, but opens some of those by running another program.
FORMATS = ["AVIF", "BMP", "GIF", "JPEG", "PNG", "PPM", "TIFF", "WEBP"]
HEIC_BRANDS = (b"ftyphei", b"ftyphev", b"ftypmif1")


def list_pictures(path: str | Path) -> list[Path]:
    """Return the file that `path` names, or the pictures directly inside that folder, by name."""
    path = Path(path).expanduser()
    if path.is_file():
        return [path]
    if not path.is_dir():
        raise ValueError(f"{path} does not exist: check its spelling, starting from {Path.cwd()}.")
    pictures = sorted(filter(is_picture, path.iterdir()), key=lambda p: (p.name.lower(), p.name))
    if not pictures:
        raise ValueError(f"{path} holds no pictures: put JPEG, PNG or HEIC files directly in it.")
    return pictures


def is_picture(path: Path) -> bool:
    """Is this a file that is named like a picture, and not hidden?"""
    return path.suffix.lower() in EXTENSIONS and not path.name.startswith(".") and path.is_file()


def open_grey(path: str | Path, longest_side: int = 1024) -> np.ndarray:
    """Return the picture as a 2-D uint8 array, upright, shrunk if need be to `longest_side`."""
    path = Path(path).expanduser()
    formats = _formats_for(path)
    try:
        with warnings.catch_warnings():
            # Pillow warns about damaged EXIF, which is harmless, and size, which is checked here.
            warnings.simplefilter("ignore")
            with Image.open(path, formats=formats) as picture:
                if picture.width * picture.height > MOST_PIXELS:
                    raise Image.DecompressionBombError
                # A JPEG can skip its colours, and decode straight to about the size wanted.
                shrink = max(1, 1.03 * max(picture.size) / longest_side)
                picture.draft("L", (max(1, int(picture.width / shrink)),
                                    max(1, int(picture.height / shrink))))  # fmt: skip
                ImageOps.exif_transpose(picture, in_place=True)
                grey = _to_grey(picture)
    except Image.DecompressionBombError:
        raise ValueError(
            f"{path} has more than {MOST_PIXELS // 10**6} megapixels: crop it or shrink it."
        ) from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        raise ValueError(
            f"{path} is damaged, cut short or not a picture: copy it again, or save it as a JPEG "
            "or PNG."
        ) from error
    grey.thumbnail((longest_side, longest_side), Image.Resampling.BOX)
    return np.array(grey)


def _formats_for(path: Path) -> list[str]:
    """Go by the first bytes, since phones and chat apps often leave a HEIC named .jpg."""
    try:
        with path.open("rb") as file:
            start = file.read(32)
    except OSError as error:
        raise ValueError(
            f"{path} cannot be opened ({error.strerror}): check that it names a picture file."
        ) from error
    if start.startswith(b"version https://git-lfs"):
        raise ValueError(f"{path} is a Git LFS pointer, not the picture: run `git lfs pull`.")
    if not start.startswith(HEIC_BRANDS, 4):
        return FORMATS
    try:
        import pillow_heif
    except ImportError:
        raise ValueError(
            f"{path} is a HEIC photo, which needs one more package: run `%pip install pillow-heif` "
            "in a cell and try again."
        ) from None
    pillow_heif.register_heif_opener()
    return [*FORMATS, "HEIF"]


def _to_grey(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith(("I", "F")):
        # Pillow's own conversion would clip 16-bit pixels at 255, not scale them.
        pixels = np.nan_to_num(np.array(picture, np.float32), copy=False)
        white = next((top for top in (1, 255) if pixels.max() <= top), max(65535, pixels.max()))
        return Image.fromarray((pixels * (255 / white)).round().clip(0, 255).astype(np.uint8))
    if not picture.has_transparency_data:
        return picture.convert("L")
    grey, alpha = picture.convert("RGBA").convert("LA").split()
    if not (box := alpha.getbbox()):
        return alpha
    # What shows is either a page with see-through margins, which needs more of the same paper,
    # or bare ink, which needs a contrasting background.
    shown = ImageStat.Stat(grey, alpha)
    if ImageStat.Stat(alpha.crop(box)).mean[0] > 200 and shown.stddev[0] > 5:
        background = shown.median[0]
    else:
        background = 255 if sum(grey.histogram(alpha)[:128]) > shown.count[0] / 5 else 0
    return Image.composite(grey, Image.new("L", grey.size, background), alpha)
