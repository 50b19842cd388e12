"""Made-up sites that export the same columns, so that only their traffic differs."""

import numpy as np
import polars as pl

from nidsmap.workflows.workspace import Workspace
from tests.support import write_mappings
from tests.workflows.two_networks import save

SITE = """\
dataset: {name}
row: flow
layouts:
  csv:
    order: arbitrary
    columns: [seconds, sent, size, ttl, verdict]
    optional: [seconds, sent, size]
label: {{from: [verdict], classes: {{Benign: [ok], DoS: [flood], Recon: [scan]}}}}
fields:
  seconds: {{family: temporal, exact: flow.duration, unit: s}}
  sent: {{family: count_rate, exact: fwd.packets}}
  size: {{family: volume, exact: fwd.payload.sum, unit: B}}
  ttl: {{family: header, exact: fwd.ttl}}
"""
RADIO = """\
dataset: Radio
row: flow
layouts:
  csv: {order: arbitrary}
fields:
  hops: {family: header, zero_fill: the vendor's own measure}
"""


def flows(seed=1, count=1000, attacks=0.3):
    """Attacks are short and small; `ttl` says nothing."""
    rng = np.random.default_rng(seed)
    attack = rng.random(count) < attacks
    return pl.DataFrame(
        {
            "seconds": rng.lognormal(2 - 3 * attack, 0.5).round(4),
            "sent": rng.poisson(8 - 2 * attack),
            "size": rng.lognormal(7 - attack, 0.5).round(),
            "ttl": rng.integers(40, 64, count),
            "verdict": np.where(attack, "flood", "ok"),
        }
    )


def make_sites(root, *others):
    """Home and Branch have data; the other sites and Radio have only mappings."""
    sites = {name.lower(): SITE.format(name=name) for name in ("Home", "Branch", *others)}
    write_mappings(root / "mappings", radio=RADIO, **sites)
    save(flows(), root / "data/Home/a.csv")
    save(flows(seed=2), root / "data/Branch/a.csv")
    return Workspace(root / "data", root / "mappings", root / "home")
