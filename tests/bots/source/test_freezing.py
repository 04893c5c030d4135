import pytest

from arena.bots.source.manifest import read_manifest
from arena.errors import InputError


def required(line):
    return read_manifest({"bot.py": b"", "requirements.txt": line.encode("utf-16")}).requirements


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("packaging @ file:///croot/packaging_1700000000000/work", ["packaging"]),
        ("six @ file:///home/conda/feedstock_root/build_artifacts/six_16/work", ["six"]),
        ("numpy @ file:///C:/b/abs_c1/croot/numpy_1/work/dist/numpy.whl#sha256=0", ["numpy"]),
        ("conda-libmamba-solver @ file:///croot/x/work/src", []),
        ("pywin32==306", ['pywin32==306; sys_platform == "win32"']),
        ("appnope==0.1.4", ['appnope==0.1.4; sys_platform == "darwin"']),
        ("pkg_resources==0.0.0", []),
        ("python-apt==2.4.0+ubuntu4", []),
        ("update-checker==0.18", ["update-checker==0.18"]),
        ("six @ file:///tmp/build/80754af9/six_1644875935023/work", ["six"]),
        ("torch==2.5.1+cpu", ["torch==2.5.1"]),
    ],
)
def test_a_line_of_pip_freeze_becomes_what_can_be_installed_here(line, meant):
    assert list(required(line)) == meant


def test_a_package_of_ones_own_is_not_looked_for_on_the_index():
    with pytest.raises(InputError, match="no options, URLs or paths"):
        required("mylib @ file:///home/me/work/mylib")
