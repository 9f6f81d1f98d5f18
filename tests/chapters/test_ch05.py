"""Chapter 05's pipeline, interrupted and with its other split."""

import pytest
from nbformat.v4 import new_code_cell

from scripts import chapters
from tests.support.runs import all_printed, run_small

INTERRUPTER = "keras.callbacks.LambdaCallback(on_epoch_end=lambda *_: signal.raise_signal(2))"
FIRST_TRY = """
import signal
try:
    exec({source!r})
except KeyboardInterrupt:
    old_path, old_bytes = checkpoint_path, checkpoint_path.read_bytes()
"""
VERIFY = """
assert old_path != checkpoint_path and old_path.read_bytes() == old_bytes
loss, _ = saved_cnn.evaluate(x_validation, validation_targets, verbose=0)
assert np.isclose(loss, min(final_history["val_loss"]), rtol=1e-4)
assert len({*for_training, *for_validation, *for_test}) == 34_500
print(len(final_history["loss"]), len(x_train), len(x_validation), len(x_test))
"""


@pytest.mark.full
def test_an_interrupted_run_can_be_repeated_and_scores_its_own_checkpoint(tmp_path):
    notebook = chapters.read("05")
    by_id = {cell.id: cell for cell in notebook.cells}
    training = by_id["final-training"]
    interrupted = training.source.replace("[checkpoint]", f"[checkpoint, {INTERRUPTER}]")
    cells = [
        *filter(chapters.is_setup, notebook.cells),
        new_code_cell(FIRST_TRY.format(source=interrupted)),
        training,
        by_id["load"],
        by_id["test-score"],
        new_code_cell(VERIFY),
    ]
    executed = run_small(chapters.with_cells(notebook, cells), tmp_path, pooled_split=True)
    assert chapters.printed(executed.cells[-1]) == "2 500 4000 30000\n"
    assert "not comparable (the split" in all_printed(executed)
