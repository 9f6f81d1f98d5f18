import pytest

from helpers import checks, doctor, startup


@pytest.fixture(autouse=True)
def relaxed(monkeypatch):
    monkeypatch.delenv("FIRST_NETS_STRICT", raising=False)
    checks.set_not_comparable("")


def test_a_usual_result_is_shown_beside_its_range(capsys):
    checks.expect("Accuracy", 0.979, (0.975, 0.983))
    assert capsys.readouterr().out == "✓ Accuracy: 97.9%: normal, usually 97.5% to 98.3%\n"


@pytest.mark.parametrize("value", [0.5, 0.99, float("nan")])
@pytest.mark.parametrize("limits", [{"usually": (0.9, 0.95)}, {"above": 0.98, "by": 0.02}])
def test_a_surprise_is_explained_and_raises_only_when_strict(value, limits, capsys, monkeypatch):
    checks.expect("Accuracy", value, **limits, causes="Check the mask.")
    assert "Check the mask. If you changed" in capsys.readouterr().out
    monkeypatch.setenv("FIRST_NETS_STRICT", "1")
    with pytest.raises(checks.UnexpectedResult, match="unusual"):
        checks.expect("Accuracy", value, **limits)


def test_other_sizes_and_own_data_are_not_comparable(capsys, monkeypatch):
    monkeypatch.setenv("FIRST_NETS_STRICT", "1")
    checks.expect("Accuracy", 0.1, (0.9, 1), own_data=True)
    startup.check_parameters(0, "out", train_size=1000)
    checks.expect("Accuracy", 0.1, (0.9, 1))
    assert capsys.readouterr().out.count("not comparable") == 2
    with pytest.raises(checks.UnexpectedResult):
        checks.expect("Gradient gap", 0.1, (0, 0.001), any_size=True)
    startup.check_parameters(0, "out")
    with pytest.raises(checks.UnexpectedResult):
        checks.expect("Accuracy", 0.1, (0.9, 1))


def test_too_few_repeats_are_not_comparable(capsys):
    startup.check_parameters(0, "out", repeats=2, fewest_repeats=3)
    checks.expect("Accuracy", 0.1, (0.9, 1))
    assert "not comparable (repeats is under 3)" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("scores", "verdict"),
    [
        ([0.9, 0.91], "better"),
        ([0.8, 0.81], "worse"),
        ([0.855, 0.99], "within noise"),
        ([0.861, 0.862], "within noise"),
    ],
)
def test_verdict_needs_separate_ranges_and_a_gap(scores, verdict):
    assert checks.verdict(scores, [0.85, 0.86], noise=0.01) == verdict


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *[("train_size", size) for size in (10, 60_000, 1000.5, "many", None)],
        *[("seed", seed) for seed in (None, -1, 0.5)],
        ("repeats", 0),
        ("epochs", 0),
        ("pooled_split", "false"),
        ("output_dir", ""),
        ("output_dir", __file__),
    ],
)
def test_senseless_parameters_are_named(name, value):
    with pytest.raises(ValueError, match=f"^{name} is .*parameters cell"):
        startup.check_parameters(**{"seed": 0, "output_dir": "out", name: value})


@pytest.mark.parametrize(
    ("code", "detail"),
    [("import os; os._exit(132)", "crashed"), ("import nothing_here", "ModuleNotFoundError")],
)
def test_setup_check_survives_a_failure_and_names_the_fix(code, detail, capsys, monkeypatch):
    monkeypatch.setattr(doctor, "CHECKS", {"A": (code, "Mend it."), "B": ("print('fine')", "")})
    doctor.check_setup()
    said = capsys.readouterr().out
    assert f"✗ A: {detail}" in said
    assert "Fix: Mend it.\n✓ B: fine" in said and "ready" not in said
    monkeypatch.setenv("FIRST_NETS_STRICT", "1")
    with pytest.raises(RuntimeError, match=r"failed: A\.$"):
        doctor.check_setup()
