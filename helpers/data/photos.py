"""The bundled colour photographs. The folder's README gives their credit and licence."""

from pathlib import Path

PHOTO_FOLDER = Path(__file__).parent / "stamps"
