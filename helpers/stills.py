"""A widget's output holds a live view and a still picture. Only the picture outlives the kernel."""

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def prefer_stills(outputs: list) -> None:
    """Remove each live view that has a picture, since front ends prefer the view even when dead."""
    for output in outputs:
        if "image/png" in output.get("data", {}):
            output["data"].pop(WIDGET_VIEW, None)
