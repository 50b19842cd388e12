from dataclasses import replace

import numpy as np

from nidsmap.learn.sequence.windows import Windows, distinct


def test_windows_match_a_plain_loop_and_never_leave_their_block(make_rows):
    random = np.random.default_rng(0)
    block, segment = (np.cumsum(random.random(300) < p).astype(np.int32) for p in (0.1, 0.04))
    rows = replace(make_rows({}, np.zeros(300)), segment=segment, ordered=segment % 3 != 1)
    members = Windows(np.zeros((300, 1), np.float32), rows, block, 5).members(np.arange(300))

    for row in range(300):
        window = [row]
        while len(window) < 5:
            before = window[0] - 1
            near = before >= 0 and (block[before], segment[before]) == (block[row], segment[row])
            window.insert(0, before if near and rows.ordered[row] else window[0])
        assert members[row].tolist() == window
    assert 0 < rows.ordered.sum() < 300


def test_keys_are_equal_exactly_when_windows_are(make_rows):
    cells = np.random.default_rng(0).integers(0, 2, (400, 2)).astype(np.float32)
    windows = Windows(cells, make_rows({}, np.zeros(400)), np.arange(400, dtype=np.int32) // 9, 3)
    index = np.arange(400)
    first, place = distinct(windows.keys(index))
    gathered = windows.gather(index)
    assert np.array_equal(gathered[first][place], gathered)
    assert len(first) == len(np.unique(gathered, axis=0)) < 400
    assert np.array_equal(first, np.sort(first))


def test_a_score_depends_on_its_own_window_alone(source, source_rows, split):
    everything = np.arange(len(source_rows))

    def moved_by(row, rows):
        changed = rows.aligned.clone()
        changed[row, "bytes"] = 1e9
        before = source.score(rows, everything, split.block)
        after = source.score(replace(rows, aligned=changed), everything, split.block)
        return np.flatnonzero(before != after).tolist()

    assert moved_by(25, source_rows) == list(range(25, 26 + source.history))
    assert moved_by(38, source_rows) == [38, 39]  # the next block starts at 40
    assert moved_by(25, replace(source_rows, ordered=np.zeros(1000, bool))) == [25]
