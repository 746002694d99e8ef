"""Getting Python for the browser at build time. Every registry here is a folder served on loopback."""

import hashlib

import pytest

from nn_labs.assets import AssetError, bytecode, download, wheels
from nn_labs.assets.archive import SITE_PACKAGES
from nn_labs.assets.cache import default_cache
from scripts.hosting import Network, serve
from tests.wheels import write_wheel


@pytest.fixture
def registry(tmp_path, monkeypatch):
    """The folder that npm and pip now download from, and its network."""
    folder, network = tmp_path / "registry", Network()
    folder.mkdir()
    with serve(folder, network) as url:
        monkeypatch.setenv("NPM_CONFIG_REGISTRY", url)
        monkeypatch.setenv("PIP_NO_INDEX", "1")
        monkeypatch.setenv("PIP_NO_CACHE_DIR", "1")
        monkeypatch.setenv("PIP_FIND_LINKS", url)
        yield folder, network


@pytest.mark.parametrize("fault", ["missing", "cut off", "damaged"])
def test_a_failed_download_is_explained_and_leaves_nothing_in_the_cache(
    registry, tmp_path, monkeypatch, fault
):
    folder, network = registry
    package = download.Package("pyodide", "1.0", "pyodide-1.0.tgz", hashlib.sha256(b"whole").hexdigest())
    monkeypatch.setattr(download, "PYODIDE", package)
    published, cache = folder / "pyodide/-/pyodide-1.0.tgz", tmp_path / "cache"
    published.parent.mkdir(parents=True)
    if fault != "missing":
        published.write_bytes(b"whale")
    network.connected = fault != "cut off"
    with pytest.raises(AssetError, match=r"(?s)Could not get pyodide-1\.0\.tgz.*build again"):
        download.fetch(package, cache)
    assert list(cache.iterdir()) == []

    network.connected = True
    published.write_bytes(b"whole")
    download.fetch(package, cache).write_bytes(b"rotten")
    assert download.fetch(package, cache).read_bytes() == b"whole"


def test_a_wheel_with_the_wrong_hash_never_enters_the_cache(registry, tmp_path):
    wheel = write_wheel(registry[0], "tool", {})
    with pytest.raises(AssetError, match="does not match"):
        download.fetch(download.Package("tool", "1.0", wheel.name, "0" * 64), tmp_path / "cache")
    assert list((tmp_path / "cache").iterdir()) == []


def test_a_named_wheel_brings_what_it_depends_on_but_no_second_numpy(registry, tmp_path):
    write_wheel(registry[0], "tool", {"tool.py": ""}, requires=["helper", "numpy"])
    write_wheel(registry[0], "helper", {"helper-1.0.data/purelib/helper.py": ""})
    write_wheel(registry[0], "numpy", {"numpy.py": ""}, tag=f"cp314-cp314-{download.PLATFORM}")
    files = wheels.installed(["tool==1.0"], tmp_path, tmp_path / "cache")
    assert {path for path in files if path.endswith(".py")} == {
        SITE_PACKAGES + "tool.py",
        SITE_PACKAGES + "helper.py",
    }


@pytest.mark.parametrize(
    ("tag", "by_path", "message"),
    [
        ("cp311-cp311-win_amd64", True, "fast-1.0-cp311-cp311-win_amd64.whl is not pure Python"),
        ("py3-none-any", True, "is not pure Python"),
        (f"cp314-cp314-{download.PLATFORM}", False, "is not pure Python"),
        ("cp311-cp311-win_amd64", False, "(?s)could not get fast.*Only pure-Python wheels"),
    ],
)
def test_a_wheel_that_is_not_pure_python_is_refused(registry, tmp_path, tag, by_path, message):
    wheel = write_wheel(registry[0], "fast", {"fast.so": ""}, tag=tag)
    with pytest.raises(AssetError, match=message):
        wheels.installed([str(wheel) if by_path else "fast"], tmp_path, tmp_path / "cache")


def test_bytecode_is_made_in_a_cache_with_an_awkward_name_and_only_once(tmp_path, monkeypatch):
    cache = tmp_path / "Zoë's cache #1"
    cache.mkdir()
    (cache / download.PYODIDE.file).write_bytes(
        download.fetch(download.PYODIDE, default_cache()).read_bytes()
    )
    with pytest.raises(AssetError, match=r'(?s)File "/b\.py", line 1.*SyntaxError'):
        bytecode.compiled({"/b.py": b"1 +"}, cache)
    first = bytecode.compiled({"/a.py": b"x = 1"}, cache)
    assert 3600 <= int.from_bytes(first["/a.py"][:2], "little") < 3650  # Python 3.14's magic numbers
    monkeypatch.delattr(bytecode, "find_deno_bin")
    assert bytecode.compiled({"/a.py": b"x = 1"}, cache) == first
