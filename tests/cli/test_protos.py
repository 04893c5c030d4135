import pytest

from arena.errors import InputError
from arena.resources import shipped


def files(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.proto")}


def test_the_files_are_written_as_they_import_each_other_and_never_over_others(report, tmp_path):
    report("protos", tmp_path / "proto")
    assert (tmp_path / "proto/arena/protocol/v1/referee.proto").is_file()
    assert files(tmp_path / "proto") == files(shipped("proto"))
    with pytest.raises(InputError, match="already exists"):
        report("protos", tmp_path)
