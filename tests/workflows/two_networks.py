"""Two small made-up datasets, with their mappings, for the jobs that make and use models."""

import numpy as np
import polars as pl

from nidsmap.learn.sequence.settings import adapt_settings, train_settings
from nidsmap.workflows.workspace import Workspace

QUICK_SOURCE = train_settings(epochs=2, hidden=8, window=4)
QUICK = {"source_settings": QUICK_SOURCE, "settings": adapt_settings(epochs=8)}

OFFICE = """\
nidsmap: 1
dataset: Office
row: flow
layouts:
  csv: {order: time}
label: {from: [verdict], classes: {Benign: [ok], DoS: [flood]}}
fields:
  seconds: {family: temporal, exact: flow.duration, unit: s}
  sent: {family: count_rate, exact: fwd.packets}
  fanin: {family: host, exact: dst_host.connections}
  ttl: {family: header, exact: fwd.ttl}
"""
CAMPUS = """\
nidsmap: 1
dataset: Campus
row: flow
layouts:
  csv:
    order: time
    time: ended
    columns: [ended, server, ms, sent, ttl, size, banner, odd, verdict]
    optional: [size, odd]
  export:
    order: time
    time: ended
    columns: [ended, server, ms, sent, ttl, size, banner, odd, site, verdict]
label: {from: [verdict], classes: {Benign: [ok], DoS: [flood]}}
fields:
  ended: {family: identifier, type: time, unit: s}
  server: {family: identifier, exact: dst.address}
  site: {family: identifier}
  ms: {family: temporal, exact: flow.duration, unit: ms}
  sent: {family: count_rate, exact: fwd.packets}
  ttl: {family: header, exact: fwd.ttl, leaks: attackers sit one hop away}
  size: {family: volume, zero_fill: the vendor's own measure}
  banner: {family: content, type: text, zero_fill: free text}
  odd: {family: content}
groups:
  host: {by: [server], last: 2 s}
derived:
  dst_host.connections: {aggregated: count(), over: host}
"""


def campus_rows(seed=1, count=600):
    rng = np.random.default_rng(seed)
    attack = np.arange(count) // 25 % 3 == 1
    return pl.DataFrame(
        {
            "ended": np.arange(count) / 4,
            "server": [f"10.0.0.{host}" for host in rng.integers(1, 4, count)],
            "ms": rng.lognormal(5 - 2 * attack).round(2),
            "sent": rng.poisson(4 + 4 * attack),
            "ttl": np.where(attack, 63, 50),
            "size": rng.lognormal(6 - attack).round(),
            "banner": [f"v{n}" if n % 2 else None for n in rng.integers(100, size=count)],
            "odd": rng.integers(9, size=count),
            "verdict": np.where(attack, "flood", "ok"),
        }
    )


def office_rows(seed=2):
    rows = campus_rows(seed)
    fanin = np.random.default_rng(seed).integers(1, 6, rows.height)
    return rows.with_columns(seconds=pl.col("ms") / 1000, fanin=fanin).select(
        "seconds", "sent", "fanin", "ttl", "verdict"
    )


def save(rows, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    rows.write_csv(path)
    return path


def make_workspace(root, campus=CAMPUS):
    (root / "mappings").mkdir(exist_ok=True)
    (root / "mappings/office.yaml").write_text(OFFICE)
    (root / "mappings/campus.yaml").write_text(campus)
    save(office_rows(), root / "data/Office/monday.csv")
    save(campus_rows(), root / "data/Campus/week.csv")
    return Workspace(root / "data", root / "mappings", root / "home")
