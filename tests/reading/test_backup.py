import json

import pytest

from booklook.reading.backup import read_backup
from booklook.reading.learner import Learner
from booklook_loaders.errors import InputError
from fuzz.samples import RECORDS

FILES = RECORDS[0]


def state_with(part, **changes):
    learner = json.loads(Learner().dumps())
    learner[part] |= changes
    return json.dumps({"kind": "ReadingState", "reader": "ann", "learner": json.dumps(learner)})


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("reading.jsonl", state_with("filter", items=[])),
        ("reading.jsonl", state_with("filter", items=[2**40, 0])),
        ("reading.jsonl", state_with("filter", log_factor="x")),
        ("reading.jsonl", state_with("behaviour", emissions=[[1]] * 3)),
        ("reading.jsonl", FILES["reading.jsonl"].replace('"words": 3', f'"words": {2**63}')),
        ("feeds.jsonl", FILES["feeds.jsonl"].replace('"id": "a"', f'"id": "{"a" * 9000}"')),
    ],
    ids=range(6),
)
def test_a_record_that_could_not_be_stored_or_used_is_refused(tmp_path, name, content):
    (tmp_path / "library.json").touch()
    (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=f"{name} line 1"):
        read_backup(tmp_path)
