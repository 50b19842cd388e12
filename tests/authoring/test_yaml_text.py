from pathlib import Path

from hypothesis import example, given
from hypothesis import strategies as st

from nidsmap.authoring.yaml_text import comment, flow, scalar
from nidsmap.mapping.document import Document


@given(st.text(max_size=30) | st.text(" -?:,[]{}#&*!|>'\"%@`\\\n\x85\u2028\ufeffa1.", max_size=6))
@example("null")
@example("")
def test_any_text_reads_back_as_itself_from_one_line(text):
    line = f"{scalar(text)}: {flow({text: [text], 'other key': text})}  {comment(text)}"
    document = Document(line, Path("draft.yaml"))
    assert len(document.lines) == 1
    assert document.root.plain() == {text: {text: [text], "other key": text}}


def test_only_what_must_be_is_quoted():
    value = {"unit": "B/s", "missing": [-1, "?"], "why": "a, b", "values": {"no": None}}
    assert flow(value) == '{unit: B/s, missing: [-1, "?"], why: "a, b", values: {"no": null}}'
