import os

import pytest
from support.outside import BARE, MESON, run


@pytest.fixture(scope="session")
def prefix(tmp_path_factory):
    """Installed under a DESTDIR, and then moved again."""
    folder = tmp_path_factory.mktemp("install")
    build = os.environ["GAMESOLVE_BUILD"]
    run([MESON, "install", "-C", build, "--no-rebuild", "--destdir", folder / "stage"], folder)
    return next(folder.rglob("bin/gamesolve")).parents[1].rename(folder / "moved")


@pytest.fixture(scope="session")
def libdir(prefix):
    return next(prefix.rglob("libgamesolve.so")).parent


@pytest.fixture(scope="session")
def env(prefix, libdir, tmp_path_factory):
    """What docs/c/install.md has the user export."""
    return {
        "PATH": f"{prefix / 'bin'}:{BARE['PATH']}",
        "PKG_CONFIG_PATH": str(libdir / "pkgconfig"),
        "LD_LIBRARY_PATH": str(libdir),
        "XDG_CACHE_HOME": str(tmp_path_factory.mktemp("cache")),
    }
