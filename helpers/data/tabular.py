"""The bundled tables. The folder's README gives their credits and licences."""

from pathlib import Path

DIAMONDS_CSV = Path(__file__).parent / "tables" / "diamonds.csv.gz"
PENGUINS_CSV = DIAMONDS_CSV.with_name("penguins.csv.gz")
