"""The lessons' diagrams, drawn in code so that a notebook needs no picture files."""

from helpers.diagrams.convolutions import *  # noqa: F403
from helpers.diagrams.learning import *  # noqa: F403
from helpers.diagrams.networks import *  # noqa: F403
from helpers.diagrams.overfitting import *  # noqa: F403
from helpers.diagrams.residuals import *  # noqa: F403
from helpers.diagrams.slopes import *  # noqa: F403
