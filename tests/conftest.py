"""The tests run two at a time, which is quickest when each keeps to one core."""

import os

import pytest

if "PYTEST_XDIST_WORKER" in os.environ:
    os.environ.update(
        OMP_NUM_THREADS="1",
        OPENBLAS_NUM_THREADS="1",
        TF_NUM_INTRAOP_THREADS="1",
        TF_NUM_INTEROP_THREADS="1",
    )


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    # The longest runs start first, so that both workers finish at about the same time.
    items.sort(key=lambda item: "at_full_size" not in item.name)
    for item in items:
        # These share a costly server or environment, so each folder stays with one worker.
        if item.path.parent.name in ("browser", "install"):
            item.add_marker(pytest.mark.xdist_group(item.path.parent.name))
