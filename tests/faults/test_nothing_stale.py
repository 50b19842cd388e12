"""Models, checkpoints and study cells are found by one key, which sees every edit that matters."""

import os
from dataclasses import replace

import pytest

from nidsmap.learn.sequence.settings import train_settings
from nidsmap.progress import silent
from nidsmap.workflows.train import source_lesson
from nidsmap.workflows.transfer_rows import load_pair

DATA, MAPPING = "data/Campus/week.csv", "mappings/campus.yaml"


def training_key(workspace):
    return source_lesson(workspace, "Campus", None, train_settings(), 1000, silent).key()


def transfer_key(workspace):
    given = {"recipe": "default", "own": False, "seed": 0, "row_budget": 1000, "progress": silent}
    return load_pair(workspace, "Office", "Campus", src_data=None, tgt_data=None, **given).inputs


@pytest.mark.parametrize("key", [training_key, transfer_key])
@pytest.mark.parametrize(
    ("file", "old", "new", "matters"),
    [
        (DATA, ",63,", ",62,", True),
        (MAPPING, "unit: ms", "unit: us", True),
        (MAPPING, "fwd.packets", "bwd.packets", True),
        (MAPPING, "last: 2 s", "last: 3 s", True),
        (MAPPING, "[flood]", "[floo*]", True),
        (MAPPING, "odd: {", "odd: {aliases: [even], ", True),
        (MAPPING, "odd, site,", "site, odd,", True),  # of a layout that today's data is not in
        (MAPPING, "free text", "any words", False),
        (MAPPING, "fields:", "# A comment.\nfields:", False),
    ],
)
def test_an_edit_that_keeps_the_time_of_a_file(networks, tmp_path, key, file, old, new, matters):
    before, path = key(networks), tmp_path / file
    times = path.stat()
    path.write_text(path.read_text().replace(old, new, 1))
    os.utime(path, ns=(times.st_atime_ns, times.st_mtime_ns))
    assert (key(replace(networks)) != before) == matters
