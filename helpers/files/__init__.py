"""A learner's own dataset: pictures, a table, IDX or .npz files. See docs/datasets.md."""

from helpers.files.dataset import Dataset, list_picture_folder, read_dataset
from helpers.files.folders import write_picture_folder

__all__ = ["Dataset", "list_picture_folder", "read_dataset", "write_picture_folder"]
