"""Name pictures with the model in this folder: python predict.py PICTURE..."""

import json
import sys
from pathlib import Path

import numpy as np
from ai_edge_litert.interpreter import Interpreter

from helpers import preparing

HERE = Path(__file__).parent
about = json.loads((HERE / "about.json").read_text(encoding="utf-8"))
interpreter = Interpreter(model_content=(HERE / "model.tflite").read_bytes())
interpreter.allocate_tensors()
way_in = interpreter.get_input_details()[0]
way_out = interpreter.get_output_details()[0]


def predict(images: np.ndarray) -> np.ndarray:
    rows = []
    for image in images:
        interpreter.set_tensor(way_in["index"], image[np.newaxis].astype("float32"))
        interpreter.invoke()
        rows.append(interpreter.get_tensor(way_out["index"])[0])
    return np.array(rows)


def name_picture(path: Path) -> preparing.Answer:
    return preparing.answer(path, about, predict, size=way_in["shape"][1])


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit("Give one or more pictures: python predict.py PICTURE...")
    exit_code = 0
    for file in sys.argv[1:]:
        try:
            answer = name_picture(Path(file))
            print(f"{file}: {answer.name} ({answer.confidence:.1%})")
        except ValueError as problem:
            print(f"No answer: {problem}", file=sys.stderr)
            exit_code = 1
    sys.exit(exit_code)
