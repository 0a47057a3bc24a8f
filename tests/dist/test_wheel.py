"""The Python wheel, built by pip from a git URL and installed in a clean environment."""

import re
import sys

import pytest
from support.outside import BARE, assert_python_works, assert_the_programs_work, run

PIP = ["--no-build-isolation", "--no-index", "--no-cache-dir", "--disable-pip-version-check"]


@pytest.fixture(scope="module")
def venv(release, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    pip = [sys.executable, "-m", "pip"]
    # The point is the packaging, and the optimiser would treble the time.
    run([*pip, "wheel", *PIP, f"git+file://{release}"], folder, CFLAGS="-O0", CXXFLAGS="-O0")
    (wheel,) = folder.glob("gamesolve-*.whl")
    run([sys.executable, "-m", "venv", "--without-pip", "env"], folder)
    run([*pip, "--python", "env/bin/python", "install", *PIP, wheel], folder)
    return folder / "env"


def test_the_command_works(venv, tmp_path):
    assert_the_programs_work(venv / "bin" / "gamesolve", tmp_path)


def test_the_package_works_with_the_libraries_that_it_carries(venv, tmp_path):
    assert_python_works(venv / "bin" / "python", venv, tmp_path)


def test_no_file_of_the_package_is_left_out(venv, release):
    def files(package):
        return {path.relative_to(package) for path in package.rglob("*.*")}

    (package,) = venv.glob("lib/*/site-packages/gamesolve")
    assert files(release / "python" / "gamesolve") - files(package) == set()


@pytest.mark.parametrize("words", ["mine", "mine --from war"])
def test_a_new_game_in_c_builds_with_the_headers_that_it_carries(venv, tmp_path, words):
    env = {"PATH": f"{venv / 'bin'}:{BARE['PATH']}", "XDG_CACHE_HOME": str(tmp_path / "cache")}
    steps = re.findall(r"^  (.*)", run(f"gamesolve new {words}", tmp_path, **env), re.M)
    assert "passes" in run(" && ".join(steps), tmp_path, **env)
