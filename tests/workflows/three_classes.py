"""A made-up pair with several attack classes, of which each side has one of its own."""

import numpy as np
import polars as pl

from nidsmap.learn.tabular.settings import TransferSettings
from nidsmap.workflows.workspace import Workspace
from tests.support import write_mappings
from tests.workflows.two_networks import save

_COMMON = """
row: flow
layouts: {csv: {order: arbitrary}}
label:
  from: [verdict]
  classes: {Benign: [ok], DoS: [flood], DDoS: [swarm], Recon: [scan], Botnet: [bot]}
fields:
  sent: {family: count_rate, exact: fwd.packets}
"""
CLINIC = f"""dataset: Clinic{_COMMON}\
  time: {{family: temporal, exact: flow.duration, unit: s}}
  ttl: {{family: header, exact: fwd.ttl}}
  got: {{family: count_rate, exact: bwd.packets}}
"""
HOUSE = f"""dataset: House{_COMMON}\
  time: {{family: temporal, exact: flow.duration, unit: ms}}
  ttl: {{family: header, exact: fwd.ttl, leaks: attackers sit one hop away}}
  replies: {{family: count_rate, exact: bwd.packets}}
  size: {{family: volume, zero_fill: the vendor's own measure}}
"""
SOURCE = {"ok": 150, "flood": 120, "scan": 110, "swarm": 40}
TARGET = {"ok": 140, "flood": 110, "scan": 60, "bot": 50}
_CENTRES = {"ok": (0, 2), "flood": (-4, 5), "scan": (-4, 1), "swarm": (-7, 7), "bot": (3, 5)}


def quick(**changes):
    return TransferSettings(**{"models": ("xgboost",)} | changes)


def clinic_rows(counts=SOURCE, seed=1):
    rng = np.random.default_rng(seed)
    verdict = rng.permutation([name for name, count in counts.items() for _ in range(count)])
    time, sent = rng.lognormal(np.transpose([_CENTRES[name] for name in verdict]), 0.3)
    ttl, got = np.where(verdict == "ok", 50, 63), rng.poisson(3, len(verdict))
    return pl.DataFrame(
        {"sent": sent.round(), "time": time, "ttl": ttl, "got": got, "verdict": verdict}
    )


def house_rows(counts=TARGET, seed=2):
    rows = clinic_rows(counts, seed).rename({"got": "replies"})
    return rows.with_columns(
        time=pl.col("time") * 1000, size=pl.col("sent") * 60 + pl.col("replies")
    )


def make_workspace(root):
    write_mappings(root / "mappings", clinic=CLINIC, house=HOUSE)
    save(clinic_rows(), root / "data/Clinic/ward.csv")
    save(house_rows(), root / "data/House/week.csv")
    return Workspace(root / "data", root / "mappings", root / ".nidsmap")
