"""The package as others get it, each time in a new venv outside the checkout."""

import os
import re
import subprocess
import sys
import tarfile
import zipfile
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.install.checkout import CHECKOUT, copy_sources, output

STATIC = "rummy_table/sim/web/static"
WORDS = "rummy_table/words/english"
FIXTURE_TEST = """
def test_home(sim_table):
    assert "Rummy Table" in sim_table.text("centre")
"""


@pytest.fixture(autouse=True)
def _outside_the_checkout(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith(("PYTHONPATH", "PYTEST_"))]:
        monkeypatch.delenv(name)


def names(source, *patterns):
    return {str(path.relative_to(source)) for pattern in patterns for path in source.glob(pattern)}


def test_a_wheel_built_from_the_sdist(tmp_path):
    source = copy_sources(tmp_path / "source")
    data = names(source, f"{STATIC}/*", f"{WORDS}/*.toml", "rummy_table/**/*.py*", "rummy_table/py.typed")
    c_sources = names(source, "csrc/*.[ch]")
    samples = {f"{STATIC}/index.html", f"{WORDS}/common.toml", "rummy_table/py.typed", "csrc/solver.h"}
    assert samples <= data | c_sources
    output(sys.executable, "-m", "build", "--outdir", "dist", source)  # the sdist, then a wheel from it

    (sdist,), (wheel,) = tmp_path.glob("dist/*.tar.gz"), tmp_path.glob("dist/*-cp311-abi3-*.whl")
    with tarfile.open(sdist) as archive:
        packed = {name.partition("/")[2] for name in archive.getnames()}
    assert (data | c_sources | names(source, "hw/install.sh", "hw/system/*")) - packed == set()
    with zipfile.ZipFile(wheel) as archive:
        assert data - set(archive.namelist()) == set()
        assert "rummy_table/solver/_native.abi3.so" in archive.namelist()
        metadata = archive.read(next(n for n in archive.namelist() if n.endswith("/METADATA"))).decode()
    assert re.findall(r'Requires-Dist: rpi-lgpio.*extra == "(\w+)"', metadata) == ["pi", "pi5"]
    install_and_use(wheel, tmp_path)


def test_an_install_from_a_git_url(tmp_path):
    if not (CHECKOUT / ".git").exists():
        pytest.skip("needs a git checkout")
    head = output("git", "rev-parse", "HEAD", cwd=CHECKOUT).strip()
    install_and_use(f"git+{CHECKOUT.as_uri()}@{head}", tmp_path)


def install_and_use(requirement, folder):
    programs = folder / "venv/bin"
    output(sys.executable, "-m", "venv", "--without-pip", programs.parent)
    pip = [sys.executable, "-m", "pip", "--python", programs / "python"]
    output(*pip, "install", "--no-compile", requirement, "pytest")

    where = output(programs / "python", "-c", "import rummy_table; print(rummy_table.__file__)")
    assert where.startswith(str(programs.parent))
    assert "wins" in output(programs / "rummy-table", "demo", "--rules", "straight target=1", "--seed", "1")
    (folder / "test_fixture.py").write_text(FIXTURE_TEST)
    assert "1 passed" in output(programs / "pytest", "test_fixture.py")

    sim = [programs / "rummy-table", "sim", "--port", "0", "--no-browser", "--data", folder / "data"]
    fetch = build_opener(ProxyHandler({})).open
    with subprocess.Popen(sim, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]
            with fetch(url, timeout=60) as page:
                links = re.findall(r'"(/static/[^"]+)"', page.read().decode())
            assert "/static/main.js" in links
            for link in links:
                with fetch(url + link, timeout=60) as file:
                    assert file.read()
        finally:
            server.kill()
