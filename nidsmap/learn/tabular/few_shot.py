"""Labelling a target's rows from a few of its labels, with the source's help."""

import numpy as np

from nidsmap.learn.tabular.encoding import Matrix
from nidsmap.learn.tabular.shift_meeting import Meeting, Names, ranks


def label_by_few(meeting: Meeting, fields: Matrix, known: Names) -> Names:
    """A class for each target row, of which the first have the classes `known`.

    The source's verdicts are only more columns beside `fields`, so a source that is wrong about
    this target is ignored, and one that is wrong in a regular way is still of use.
    """
    stacked = np.column_stack([fields, ranks(fields), meeting.by_value(), meeting.by_rank()])
    forest = meeting.forest(trees=200).fit(stacked[: len(known)], known)
    return np.append(known, forest.predict(stacked[len(known) :]))
