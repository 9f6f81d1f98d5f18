"""A web page for the model in this folder, on this computer only: python page.py"""

from pathlib import Path

import gradio
import numpy as np
from PIL import Image
from predict import about, name_picture


def respond(file: str | None) -> tuple[str, Image.Image | None]:
    if file is None:
        return "Choose a picture.", None
    try:
        answer = name_picture(Path(file))
    except ValueError as problem:
        return f"No answer: {problem}".replace(file, Path(file).name), None
    zoom = max(1, 224 // len(answer.seen))
    enlarged = np.repeat(np.repeat(answer.seen, zoom, axis=0), zoom, axis=1)
    return f"{answer.name} ({answer.confidence:.1%})", Image.fromarray(enlarged)


with gradio.Blocks(title="What is this?", analytics_enabled=False) as page:
    gradio.Markdown("# What is this?")
    gradio.Textbox(", ".join(about["class_names"]), label="It knows only", interactive=False)
    upload = gradio.File(label="Your picture", height=160)
    verdict = gradio.Textbox(label="Answer and confidence")
    seen = gradio.Image(label="What the network saw", format="png", height=300, buttons=[])
    upload.change(respond, inputs=upload, outputs=[verdict, seen])

if __name__ == "__main__":
    page.launch(server_name="127.0.0.1", share=False, max_file_size="50mb", footer_links=[])
