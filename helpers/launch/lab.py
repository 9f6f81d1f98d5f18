"""JupyterLab, set up for a learner."""

import os
import sysconfig
from pathlib import Path
from typing import Any

from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager
from jupyterlab.labapp import LabApp

from helpers.stills import prefer_stills

FIRST_CHAPTER = "00_start_here.ipynb"
# Where JupyterLab remembers which of a folder's notebooks were open.
WORKSPACES = ".workspaces"


class Notebooks(AsyncLargeFileManager):
    """Opens a notebook with each widget's picture, since the widget died with its kernel."""

    async def get(self, *arguments: Any, **options: Any) -> dict:  # noqa: ANN401
        model = await super().get(*arguments, **options)
        if model["type"] == "notebook" and model["content"]:
            for cell in model["content"]["cells"]:
                prefer_stills(cell.get("outputs", []))
        return model


def open_lab(folder: Path) -> None:
    """Run JupyterLab in this folder, where the learner left off, until they stop it."""
    # A "python3" kernel that the user registered for another project must not win over ours.
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    # Nobody activates the environment, yet JupyterLab's terminal must find papermill.
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    returning = any((folder / WORKSPACES).glob("*"))
    LabApp.launch_instance(
        [
            f"--ServerApp.root_dir={folder}",
            f"--ServerApp.contents_manager_class={__name__}.Notebooks",
            f"--LabApp.default_url={'/lab' if returning else f'/lab/tree/{FIRST_CHAPTER}'}",
            f"--LabApp.workspaces_dir={folder / WORKSPACES}",
            f"--LabApp.app_settings_dir={Path(__file__).with_name('settings')}",
            "--allow-root",  # In a container, root is often the only user.
        ]
    )
