"""The lock, and the script that turns it into .venv."""

import tomllib
from importlib import metadata
from subprocess import CalledProcessError

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from scripts import environment
from tests.install.colab import VERSIONS as COLAB_VERSIONS

PROJECT = tomllib.loads((environment.ROOT / "pyproject.toml").read_text("utf-8"))["project"]
LOCK = (environment.ROOT / "requirements.txt").read_text("utf-8")


def locked_versions():
    """What the lock installs on this Python."""
    pins = [Requirement(line) for line in LOCK.splitlines() if not line.startswith("#")]
    here = [pin for pin in pins if not pin.marker or pin.marker.evaluate()]
    return {pin.name: str(pin.specifier).removeprefix("==") for pin in here}


def test_the_lock_satisfies_the_project_and_every_package_in_it():
    locked = locked_versions()
    wanted = PROJECT["dependencies"] + PROJECT["optional-dependencies"]["dev"]
    wanted += [line for name in locked for line in metadata.requires(name) or []]
    for need in map(Requirement, wanted):
        if not need.marker or need.marker.evaluate({"extra": ""}):
            version = locked.get(canonicalize_name(need.name))
            assert version and need.specifier.contains(version, True), f"{need}: run `make lock`"


def test_the_lock_names_no_server():
    assert "://" not in LOCK


def test_colabs_versions_satisfy_the_lower_bounds():
    for need in map(Requirement, PROJECT["dependencies"]):
        assert need.name not in COLAB_VERSIONS or COLAB_VERSIONS[need.name] in need.specifier


@pytest.mark.parametrize(
    ("machine", "advice"),
    [
        (("3.13", "Linux", "x86_64", "glibc"), None),
        (("3.14", "Linux", "aarch64", "glibc"), None),
        (("3.13", "Darwin", "arm64", ""), None),
        (("3.12", "Darwin", "arm64", ""), "PYTHON="),
        (("3.15", "Linux", "x86_64", "glibc"), "PYTHON="),
        (("3.14", "Darwin", "x86_64", ""), "Colab"),
        (("3.14", "Linux", "x86_64", "musl"), "Colab"),
        (("3.14", "Windows", "AMD64", ""), "docs/installing.md"),
    ],
)
def test_an_unsupported_machine_is_told_what_to_do(machine, advice):
    sentence = environment.obstacle(*machine)
    assert advice in sentence if advice else sentence == ""


def create_empty(folder):
    for name in ("bin", "lib/python3.14"):
        (folder / name).mkdir(parents=True, exist_ok=True)
    for name in ("python", "pip"):
        (folder / "bin" / name).touch()


@pytest.fixture
def root(tmp_path):
    path = tmp_path / "mes leçons"
    path.mkdir()
    for name in ("requirements.txt", "pyproject.toml"):
        (path / name).touch()
    return path


@pytest.fixture
def prepare(monkeypatch):
    """Run environment.prepare with the slow steps faked, and return the steps that it took."""

    def run(root, version="3.14", failure=None):
        steps = []

        def create(folder):
            steps.append("create")
            create_empty(folder)

        def install(root, python):
            steps.append("install")
            if failure:
                (root / ".venv" / "half a package").touch()
                raise failure

        monkeypatch.setattr(environment, "create", create)
        monkeypatch.setattr(environment, "install", install)
        environment.prepare(root, version)
        return steps

    return run


def test_a_ready_environment_is_left_alone(root, prepare):
    assert prepare(root) == ["create", "install"]
    assert prepare(root) == []


@pytest.mark.parametrize("name", ["requirements.txt", "pyproject.toml"])
def test_a_change_is_installed_on_top(name, root, prepare):
    prepare(root)
    (root / name).write_bytes(b"changed")
    assert prepare(root) == ["install"]


@pytest.mark.parametrize("failure", [KeyboardInterrupt(), CalledProcessError(-9, "uv")])
@pytest.mark.parametrize("updating", [False, True])
def test_an_interrupted_install_starts_afresh(updating, failure, root, prepare):
    if updating:
        prepare(root)
        (root / "requirements.txt").write_bytes(b"changed")
    with pytest.raises(type(failure)):
        prepare(root, failure=failure)
    assert prepare(root) == ["create", "install"]
    assert not (root / ".venv" / "half a package").exists()


def test_an_update_that_fails_offline_is_tried_again_without_deleting(root, prepare):
    prepare(root)
    (root / "requirements.txt").write_bytes(b"changed")
    with pytest.raises(CalledProcessError):
        prepare(root, failure=CalledProcessError(2, "uv"))
    assert prepare(root) == ["install"]


def test_a_moved_checkout_starts_afresh(root, prepare):
    prepare(root)
    assert prepare(root.rename(root.with_name("moved"))) == ["create", "install"]


def test_another_python_starts_afresh(root, prepare):
    prepare(root)
    assert prepare(root, version="3.13") == ["create", "install"]


def test_a_users_own_environment_is_added_to(root, prepare):
    create_empty(root / ".venv")
    assert prepare(root) == ["install"]


@pytest.mark.parametrize("added_to", [False, True])
def test_a_users_own_environment_for_another_python_is_left_as_it_is(added_to, root, prepare):
    create_empty(root / ".venv")
    if added_to:
        prepare(root)
    before = set(root.glob(".venv/**/*"))
    with pytest.raises(SystemExit, match="left as it is"):
        prepare(root, version="3.13")
    assert set(root.glob(".venv/**/*")) == before


def test_an_interrupted_install_never_costs_a_users_own_environment(root, prepare):
    create_empty(root / ".venv")
    (root / ".venv" / "their package").touch()
    with pytest.raises(KeyboardInterrupt):
        prepare(root, failure=KeyboardInterrupt())
    assert prepare(root) == ["install"]
    assert (root / ".venv" / "their package").exists()
