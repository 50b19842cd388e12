"""The wheel holds the whole product, and runs away from the checkout."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
PACKAGES = {
    "nidsmap": "nidsmap",
    "cli/nidsmap_cli": "nidsmap_cli",
    "tui/nidsmap_tui": "nidsmap_tui",
    "mappings": "nidsmap_mappings",
}

# Runs the installed script, then says where each of the product's modules came from.
RUN_AND_LIST_MODULES = """
import atexit, runpy, sys

@atexit.register
def list_modules():
    ours = [module for name, module in sys.modules.items() if name.startswith("nidsmap")]
    with open("modules.txt", "w", encoding="utf-8") as out:
        out.writelines(module.__file__ + "\\n" for module in ours)

sys.argv.pop(0)
runpy.run_path(sys.argv[0], run_name="__main__")
"""


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def tracked():
    if not (ROOT / ".git").exists():
        pytest.skip("needs a git checkout")
    names = run("git", "ls-files", "-z", cwd=ROOT).split("\0")
    return [name for name in names if (ROOT / name).is_file()]


@pytest.fixture(scope="module")
def wheel(tracked, tmp_path_factory):
    source, out = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("wheel")
    for name in tracked:
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, source / name)
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", out, source)
    (built,) = out.glob("*.whl")
    return built


def test_wheel_holds_every_file_of_the_packages_and_nothing_else(wheel, tracked):
    with zipfile.ZipFile(wheel) as archive:
        held = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert held == {
        package + name.removeprefix(folder)
        for name in tracked
        for folder, package in PACKAGES.items()
        if name.startswith(f"{folder}/")
    }
    assert {name.split("/")[0] for name in held} == set(PACKAGES.values())
    assert {"nidsmap_mappings/vocabulary.yaml", "nidsmap/data/demo/scenarios.yaml"} <= held
    assert any(name.endswith(".json") for name in held)


def test_installed_wheel_runs_the_demo_outside_the_checkout(wheel, tmp_path):
    site, elsewhere = tmp_path / "site", tmp_path / "elsewhere"
    elsewhere.mkdir()
    run(sys.executable, "-m", "pip", "install", "--no-deps", "--no-index", "--target", site, wheel)
    env = {name: value for name, value in os.environ.items() if not name.startswith("NIDSMAP_")}

    printed = run(
        *(sys.executable, "-c", RUN_AND_LIST_MODULES, site / "bin" / "nidsmap", "demo", "--json"),
        cwd=elsewhere,
        env=env | {"PYTHONPATH": str(site)},
    )

    scores = json.loads(printed)["scores"]
    assert scores["adapted"]["mcc"] > scores["constant"]["mcc"]
    modules = [Path(line) for line in (elsewhere / "modules.txt").read_text("utf-8").splitlines()]
    assert site / "nidsmap_mappings" / "__init__.py" in modules
    assert all(module.is_relative_to(site) for module in modules)
