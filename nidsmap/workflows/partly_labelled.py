"""A target's files, of which only some rows need labels."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from nidsmap.workflows.features import choose_features
from nidsmap.workflows.inputs import PlannedFile
from nidsmap.workflows.loading import Labelled, labelled_files
from nidsmap.workflows.records import Features


def target_files(
    files: Sequence[PlannedFile], *, leaks: bool, wanted: Collection[str]
) -> tuple[Labelled, Features]:
    """The labelled files settle the inputs. An unlabelled one joins them if it supplies those."""
    plans = labelled_files(files).plans
    features = choose_features(plans, leaks=leaks, wanted=wanted, own=True)
    kept, notes = [], []
    for planned in files:
        joint = choose_features([plans[0], planned.plan], leaks=leaks, wanted=wanted, own=True)
        lacking = [name for name in features.own if name not in joint.own]
        lacking = lacking or [name for name in features.aligned if name not in joint.aligned]
        if features.ordered and not joint.ordered:
            notes.append(f"Left out {planned.file.name}: it has no labels, and no time order.")
        elif lacking:
            notes.append(f"Left out {planned.file.name}: it has no labels, and no `{lacking[0]}`.")
        else:
            kept.append(planned)
    # Of two copies the first is kept, and a label may be in a file's name.
    kept.sort(key=lambda planned: not planned.labelled)
    labelled = labelled_files(kept, unlabelled_too=True)
    return replace(labelled, notes=(*notes, *labelled.notes)), features
