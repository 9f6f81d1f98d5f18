"""A kernel in a scratch folder, which is killed when it goes over a limit."""

import asyncio
import contextlib
import logging
import os
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

import psutil
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

# Several kernels run at once, which is quickest when each keeps to one core.
ONE_THREAD = dict.fromkeys(
    [
        "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS",
        "TF_NUM_INTRAOP_THREADS", "TF_NUM_INTEROP_THREADS",
    ],
    "1",
)  # fmt: skip
_UNHEARD = logging.Logger(__name__, logging.CRITICAL)  # A dead kernel is a verdict, not news.


@dataclass(frozen=True)
class Limits:
    seconds: float
    gigabytes: float


class Stopped(Exception):
    """The code did not finish, for the reason in the message."""


class _Client(NotebookClient):
    def output(self, *_: object, **__: object) -> None:
        """Keep no output: it counts for nothing, and an endless loop could fill memory with it."""


class Kernel:
    """Starts when it is first needed, and again after each time that it is killed."""

    def __init__(self, folder: Path, limits: Limits, preparation: str) -> None:
        """`preparation` is code of our own, which runs after each start and has no limits."""
        self.folder, self.limits, self.preparation = folder, limits, preparation
        self._manager: AsyncKernelManager | None = None
        self._processes: set[psutil.Process] = set()

    async def run(self, code: str) -> None:
        if self._manager is None:
            await self._start()
        deadline = time.monotonic() + self.limits.seconds
        running = asyncio.create_task(self._client.async_execute_cell(new_code_cell(code), 0))
        reason = "Your code made Python stop."
        try:
            while not (await asyncio.wait([running], timeout=0.1))[0]:
                if time.monotonic() > deadline:
                    reason = (
                        f"Your code was stopped after {self.limits.seconds:g} seconds. "
                        "Is there a loop that never ends?"
                    )
                    break
                if self._bytes_used() > self.limits.gigabytes * 1e9:
                    reason = f"Your code was stopped for using over {self.limits.gigabytes:g} GB."
                    break
        finally:
            if not running.done():
                self._kill()
            # nbclient raises once it has noticed that the kernel is dead.
            (outcome,) = await asyncio.gather(running, return_exceptions=True)
        if isinstance(outcome, BaseException):
            await self.close()
            raise Stopped(reason)

    async def close(self) -> None:
        manager, self._manager = self._manager, None
        if manager is not None:
            if manager.has_kernel:
                self._kill()
                await manager.shutdown_kernel(now=True)
            if self._client.kc is not None:
                self._client.kc.stop_channels()

    async def _start(self) -> None:
        # With no folders to search, the only kernel is this Python, whatever the notebook names.
        self._manager = manager = AsyncKernelManager(
            kernel_spec_manager=KernelSpecManager(kernel_dirs=[]), log=_UNHEARD
        )
        self._client = _Client(
            new_notebook(cells=[new_code_cell()]),
            manager,
            log=_UNHEARD,
            startup_timeout=300,
        )
        await self._client.async_start_new_kernel(
            cwd=str(self.folder),
            env=os.environ | ONE_THREAD | {"IPYTHONDIR": str(self.folder / ".ipython")},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        self._processes = {psutil.Process(manager.provisioner.pid)}  # type: ignore[union-attr]
        await self._client.async_start_new_kernel_client()
        await self._client.async_execute_cell(new_code_cell(self.preparation), 0)

    def _family(self) -> set[psutil.Process]:
        """The kernel and all that it has been seen to start, which may outlive it."""
        for process in list(self._processes):
            with contextlib.suppress(psutil.Error):
                self._processes.update(process.children())
        return self._processes

    def _bytes_used(self) -> int:
        total = 0
        for process in self._family():
            with contextlib.suppress(psutil.Error):
                total += process.memory_info().rss if process.is_running() else 0
        return total

    def _kill(self) -> None:
        for process in self._family():
            with contextlib.suppress(psutil.Error):
                process.kill()
