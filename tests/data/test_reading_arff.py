import gzip

import pytest

from nidsmap.errors import NidsmapError
from tests.data.reading_samples import EXPECTED, ROWS, read, save, text

HEAD = """% Made up for this test
@RELATION 'campus flows'

@attribute ended numeric
@attribute "client" string
@ATTRIBUTE proto{6, 17}
@attribute 'Flow ms' real
% a comment among the names
@attribute\tsent\tinteger
@attribute sent integer
@attribute verdict {ok, 'Flood-SYN',
   'port scan', OK}
@DATA
"""
CELLS = [[cell or "?" for cell in row] for row in ROWS]
PLAIN = HEAD + text(CELLS)


def quoted(mark, separator):
    rows = [[cell if cell == "?" else mark + cell + mark for cell in row] for row in CELLS]
    return HEAD + text(rows, separator)


FORMS = {
    "plain": PLAIN,
    "single quotes": quoted("'", ","),
    "double quotes and spaces": quoted('"', " , "),
    "single quotes and spaces": quoted("'", ", "),
    "tabs": HEAD + text(CELLS, "\t"),
    "trailing comments": HEAD + text(CELLS, end=" % it's, a 'note\n"),
    "windows": "\ufeff" + PLAIN.replace("\n", "\r\n"),
    "bare returns": PLAIN.replace("\n", "\r"),
    "gzip": gzip.compress(PLAIN.encode()),
    "long header": PLAIN.replace("@DATA", "% padding\n" * 40_000 + "@DATA"),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("size", [None, 20])
def test_each_form_gives_the_same_rows(tmp_path, form, size):
    rows, tally = read(save(tmp_path, FORMS[form], "flows.arff"), size=size)
    assert rows.rows() == EXPECTED
    assert (tally.read, tally.warnings()) == (4, [])


def test_quotes_protect_commas_percent_signs_and_each_other(tmp_path):
    clients = [r"'a, 5% \'b\''", '"it\'s"', "'say \"hi\"'"]
    content = HEAD + "".join(f"1,{client},6,1,1,1,ok\n" for client in clients)
    assert list(read(save(tmp_path, content))[0]["client"]) == ["a, 5% 'b'", "it's", 'say "hi"']


@pytest.mark.parametrize(
    "cut", ["104,a,6", "104,a,6,1,1,1,", "104,a,6,1,1,1,'ok", '1,a,6,1,1,1,"ok']
)
def test_every_line_is_read_or_counted(tmp_path, cut):
    rows, tally = read(save(tmp_path, PLAIN + "% a,b,c,d,e,f,g\n\n" + cut))
    assert rows.rows() == EXPECTED
    assert tally.skipped == {"comment": 1, "blank": 1, "too_short": 1}
    assert "line 20" in tally.warnings()[0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (HEAD + "{0 100, 6 ok}\n", "sparse ARFF"),
        (HEAD.replace("@DATA\n", ""), "lacks its"),
        (PLAIN.replace("string", "relational"), "line 5"),
        (PLAIN + PLAIN, "another header on line 19"),
    ],
)
def test_what_cannot_be_read_is_named(tmp_path, content, cause):
    with pytest.raises(NidsmapError, match=cause):
        read(save(tmp_path, content))


def test_two_forms_of_one_table_are_not_both_read(tmp_path):
    save(tmp_path, PLAIN, "train.arff")
    save(tmp_path, text(ROWS), "train.txt")
    with pytest.raises(NidsmapError, match="same file"):
        read(tmp_path)
