import pytest

from mtfeat import memory
from mtfeat.errors import InputError


@pytest.mark.parametrize(
    ("own", "files"),
    [
        ("0::/job/step", {"job/memory.max": 2**28, "job/step/memory.max": "max"}),
        ("5:cpu:/\n4:memory:/job", {"memory/job/memory.limit_in_bytes": 2**28}),
        ("0::/", {"memory.max": 2**28}),
    ],
)
def test_a_control_group_limits_the_memory(tmp_path, monkeypatch, own, files):
    for name, value in {"own": own, **files}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{value}\n")
    monkeypatch.setattr(memory, "_OWN_GROUPS", tmp_path / "own")
    monkeypatch.setattr(memory, "_GROUPS", tmp_path)
    assert memory.memory_limit() == 2**28
    memory.require_memory("counting", 2**28, "Give less.")
    with pytest.raises(InputError, match=r"counting needs about 2\.0 GB.* 0\.2\. Give less\."):
        memory.require_memory("counting", 2**31, "Give less.")
