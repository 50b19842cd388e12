"""Try a stored model's plans on one blank row, so that a stranger's cannot fail midway."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl
from msgspec.structs import replace

from nidsmap.data.cells import type_cells
from nidsmap.data.transform import apply_plan
from nidsmap.formats import damaged
from nidsmap.mapping.plan import Plan, fields_read
from nidsmap.mapping.planner import Pairing
from nidsmap.workflows.features import narrowed
from nidsmap.workflows.records import Features


def try_plans(path: Path, pairing: Pairing, plans: Sequence[Plan], features: Features) -> None:
    if not plans or not pairing.tgt.layouts:
        raise damaged(path, "it holds no plan")
    try:
        for layout in pairing.tgt.layouts:
            pairing.plan(layout)
        for plan in plans:
            plan.fingerprint()  # fails if a field that is read is not declared
            _try(narrowed(plan, features))
    except (Exception, pl.exceptions.PanicException) as error:
        why = str(error).partition("\n")[0][:200]
        raise damaged(path, f"a plan in it cannot run ({why})") from None
    made = {f.name for f in plans[0].fields}, {f.name for f in plans[0].own}
    if not (set(features.aligned) <= made[0] and set(features.own) <= made[1]):
        raise damaged(path.parent, "its card names inputs that its plans do not make")


def _try(plan: Plan) -> None:
    cells = type_cells(pl.DataFrame(height=1), plan.tgt, fields_read(plan.fields + plan.own))
    for fields in (plan.fields, plan.own):
        apply_plan(replace(plan, fields=fields), cells)
