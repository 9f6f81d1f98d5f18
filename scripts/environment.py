"""Create or update .venv from requirements.txt.

This runs before anything is installed, perhaps on a Python that is too old for the course. So it
keeps to the standard library, and to syntax that lets Python 3.6 get as far as saying so.
"""

import hashlib
import importlib.util
import platform
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PYTHONS = ("3.13", "3.14")
TENSORFLOW_PLATFORMS = {("Linux", "x86_64"), ("Linux", "aarch64"), ("Darwin", "arm64")}


def obstacle(python: str, system: str, machine: str, libc: str) -> str:
    """One sentence on why the course cannot be set up here and what to do, or else ''."""
    if python not in PYTHONS:
        return (
            f"The course needs Python {' or '.join(PYTHONS)}, for TensorFlow, and this is "
            f"{python}: install one and name it, as in `make lab PYTHON=python{PYTHONS[-1]}`."
        )
    if system == "Windows":
        return "On Windows, use the commands in docs/installing.md instead of make."
    if (system, machine) not in TENSORFLOW_PLATFORMS or (system == "Linux" and libc != "glibc"):
        return (
            f"TensorFlow has no build for this Python ({system} on {machine}): "
            "take the course on Google Colab, as docs/installing.md describes."
        )
    return ""


def create(folder: Path) -> None:
    """Give a folder its own Python and pip."""
    if not importlib.util.find_spec("ensurepip"):
        sys.exit("This Python cannot create environments: run `sudo apt install python3-venv`.")
    venv.create(folder, with_pip=True, symlinks=True)


def install(root: Path, python: Path) -> None:
    """Install the locked packages, then the course itself as a link to the checkout."""
    lock = root / "requirements.txt"
    pins = lock.read_text(encoding="utf-8").splitlines()
    uv = next(pin for pin in pins if pin.startswith("uv=="))
    if not python.with_name("pip").exists():  # as in an environment that uv made
        subprocess.check_call([python, "-m", "ensurepip", "--default-pip"])
    subprocess.check_call([python, "-m", "pip", "--disable-pip-version-check", "install", "-q", uv])
    # Without compiled bytecode, importing TensorFlow takes three times as long.
    options = ["--compile-bytecode", "--no-deps", "--python", str(python)]
    wanted = ["--requirements", lock.name, "--editable", "."]
    subprocess.check_call([python, "-m", "uv", "pip", "install", *options, *wanted], cwd=root)


def prepare(root: Path, version: str) -> None:
    """Bring root/.venv up to date, doing nothing when it already is.

    The stamp names the folder and what was installed there. It is empty while an install is under
    way, so an interrupted one, which may have left half a package, is started afresh. Only a
    folder that this script made is ever deleted: any other is added to, or refused.
    """
    folder = root / ".venv"
    python, stamp, ours = folder / "bin" / "python", folder / "ready", folder / "made-by-make"
    inputs = (root / "requirements.txt").read_bytes() + (root / "pyproject.toml").read_bytes()
    place = bytes(folder) + b"\n"
    ready = place + hashlib.sha256(inputs).hexdigest().encode("ascii")
    found = stamp.read_bytes() if stamp.exists() else b""
    same_python = python.exists() and (folder / "lib" / f"python{version}").is_dir()
    if same_python and found == ready:
        return

    is_theirs = folder.exists() and any(folder.iterdir()) and not ours.exists()
    if is_theirs and not (same_python and found[: len(place)] in (b"", place)):
        sys.exit(
            f".venv was made for another Python than {version}, or in another folder, and may be "
            "your own, so it is left as it is. Name its Python, as in `make lab PYTHON=.venv/bin/"
            "python`, or rename or delete .venv."
        )
    print("Setting up .venv. The first time takes a few minutes.", flush=True)
    if not is_theirs:
        folder.mkdir(exist_ok=True)
        ours.touch()
    stamp.write_bytes(b"")
    if not is_theirs and not (same_python and found.startswith(place)):
        for path in set(folder.iterdir()) - {ours, stamp}:
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            else:
                path.unlink()
        create(folder)
    try:
        install(root, python)
    except subprocess.CalledProcessError as error:
        # The installer gave up by itself, as when offline: keep what is there for the next try.
        if error.returncode in (1, 2):
            stamp.write_bytes(place)
        raise
    stamp.write_bytes(ready)


def main() -> None:
    version = ".".join(platform.python_version_tuple()[:2])
    problem = obstacle(version, platform.system(), platform.machine(), platform.libc_ver()[0])
    if problem:
        sys.exit(problem)
    try:
        prepare(ROOT, version)
    except (subprocess.CalledProcessError, KeyboardInterrupt):
        sys.exit("The install did not finish: see docs/troubleshooting.md, or just run make again.")
    except OSError as error:
        sys.exit(f"Cannot set up .venv: {error}")


if __name__ == "__main__":
    main()
