"""Say what a draft guessed about labels, since a wrong guess there spoils every score."""

from collections.abc import Mapping, Sequence

from nidsmap.authoring.draft_answers import Answers
from nidsmap.authoring.draft_labels import DraftLabel
from nidsmap.data.tally import shown


def label_doubts(
    labels: Sequence[DraftLabel], everywhere: bool, answers: Answers, names: Mapping[str, str]
) -> list[str]:
    doubts = []
    if not everywhere:
        some = " in some files" if labels else ""
        doubts.append(f"No label was found{some}. If a column holds one, move it to `label`.")
    used = {key for label in labels for key in (*label.columns, *label.also)}
    if guessed := [names[key] for key in answers.guessed if key in used]:
        doubts.append(
            f"{_some(guessed)} is taken as the label, 1 for attack, only because it is the last "
            "column and has two values. If it is a feature, move it to `fields`."
        )
    if echoes := [names[key] for key in answers.echoes if key in used]:
        doubts.append(
            f"These columns give the label away, and stand under `also`: {_some(echoes)}. "
            "Move any that is a real feature to `fields`."
        )
    if any(label.zero_guessed for label in labels):
        doubts.append("The label 0 stands under Benign because it is the commonest code. Check it.")
    if unsure := [text for label in labels for text in label.unsure]:
        doubts.append(
            f"These labels do not say what they are, and stand under Attack: {_some(unsure)}. "
            "Move any that is benign to Benign."
        )
    if any(label.by_file for label in labels):
        doubts.append("Labels come from file names, which is right only if no file mixes classes.")
    return doubts


def _some(texts: Sequence[str]) -> str:
    more = f" and {len(texts) - 5} more" if texts[5:] else ""
    return ", ".join(map(shown, texts[:5])) + more
