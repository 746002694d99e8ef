"""nn-labs, installed into clean environments outside the checkout, through to a trained network."""

import os
import shutil
import subprocess
import sys
import venv

import pytest
from playwright.sync_api import expect
from uv import find_uv_bin

from tests.browser.actions import labelled, train_to, visit
from tests.browser.worksheets import answer, check
from tests.sites import ROOT, commit_all, git


class Environment:
    """Its commands see only its own programs: no Node, and no compiler."""

    def __init__(self, folder):
        venv.create(folder)
        self.programs = folder / ("Scripts" if os.name == "nt" else "bin")
        self.python = shutil.which("python", path=self.programs)

    def run(self, program, *arguments, cwd):
        command = [shutil.which(program, path=self.programs), *arguments]
        done = subprocess.run(
            command, cwd=cwd, env=os.environ | {"PATH": str(self.programs)}, capture_output=True
        )
        assert done.returncode == 0, (done.stdout + done.stderr).decode(errors="replace")
        return done.stdout.decode(errors="replace")

    def uv_install(self, *what):
        subprocess.run(
            [find_uv_bin(), "pip", "install", "--quiet", "--python", self.python, *what], check=True
        )

    def pip_install(self, *what, cwd=None):
        pip = [sys.executable, "-m", "pip", "--python", self.python, "install", "--quiet", "--no-compile"]
        subprocess.run([*pip, *what], check=True, cwd=cwd)


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The checkout's files as they are now, committed to a repository of their own."""
    folder = tmp_path_factory.mktemp("install") / "nn labs é"
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=ROOT).decode().split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(ROOT / name, folder / name)
    commit_all(folder)
    return folder


@pytest.fixture(scope="module")
def wheel(repository, tmp_path_factory):
    """Built from the sdist, so that a file which is missing from either fails a test."""
    folder = tmp_path_factory.mktemp("dist")
    subprocess.run([find_uv_bin(), "build", "--quiet", "--out-dir", folder, repository], check=True)
    assert list(folder.glob("*.tar.gz"))
    return next(folder.glob("*.whl"))


def trains_in_the_browser(page, url):
    playground = visit(page, url + "playground/")
    train_to(playground, 200)
    assert float(labelled(playground, "Test loss").inner_text()) < 0.05


def test_pip_installs_the_wheel_and_a_new_course_trains_a_network(wheel, tmp_path, host, page):
    environment = Environment(tmp_path / "mon environnement é")
    environment.pip_install(wheel)
    environment.run("nn-labs", "new", "mon cours é", "--lab", "simple-model", cwd=tmp_path)
    course = tmp_path / "mon cours é"
    assert "simple-model.md: the solutions earn" in environment.run("nn-labs", "check", cwd=course)
    environment.run("mkdocs", "build", "--strict", "--site-dir", host[0] / "from-wheel", cwd=course)
    trains_in_the_browser(page, host[1] + "from-wheel/")


def test_uv_installs_a_git_url_and_the_workflows_steps_publish_the_course(repository, tmp_path, host, page):
    author = Environment(tmp_path / "author")
    author.uv_install(f"git+{repository.as_uri()}")
    author.run("nn-labs", "new", "course", cwd=tmp_path)
    commit_all(tmp_path / "course")
    git(tmp_path, "clone", "course", "clone")

    runner, clone = Environment(tmp_path / "runner"), tmp_path / "clone"
    runner.pip_install("-r", "requirements.txt", cwd=clone)
    shutil.move(clone / "public", clone / "docs")
    runner.run("nn-labs", "check", cwd=clone)
    runner.run("mkdocs", "build", "--strict", "--site-dir", host[0] / "from-git", cwd=clone)
    trains_in_the_browser(page, host[1] + "from-git/")
    visit(page, host[1] + "from-git/sample/")
    check(answer(page, "count-weights", "13"), "That counts the biases too.")
    expect(page.locator("math").first).to_be_visible()


def test_importing_nn_core_loads_only_numpy_and_the_standard_library():
    script = "import sys; before = set(sys.modules); import nn_core; print(*set(sys.modules) - before)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {name.partition(".")[0] for name in loaded} - sys.stdlib_module_names == {"nn_core", "numpy"}
