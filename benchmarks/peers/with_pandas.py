"""`align --src UNSW-NB15` by hand in pandas: with_pandas.py CICIDS2017|AWID3 IN.csv OUT.parquet"""

import sys

import numpy as np
import pandas as pd
import unsw


def read(path: str, wanted: dict[str, str]) -> pd.DataFrame:
    types = {name: "str" if name in unsw.TEXTS else "float64" for name in wanted.values()}
    names = unsw.places(path, wanted)
    return pd.read_csv(path, header=0, names=names, usecols=list(types), dtype=types, na_values="?")


def from_flows(rows: pd.DataFrame) -> pd.DataFrame:
    rows["proto"] = (rows.window.notna() & (rows.window != -1)).map({True: "tcp", False: "udp"})
    return rows


def sessions(rows: pd.DataFrame, by: list[str], one: list[str], two: list[str]) -> pd.DataFrame:
    """The rows with whole keys, each with its session and whether its sender began it."""
    rows = rows.dropna(subset=[*by, *one, *two])
    ends = [pd.factorize(pd.concat([rows[a], rows[b]]))[0] for a, b in zip(one, two, strict=True)]
    sender, receiver = np.ravel_multi_index(ends, [end.max() + 1 for end in ends]).reshape(2, -1)
    keys = [np.minimum(sender, receiver), np.maximum(sender, receiver), *(rows[key] for key in by)]
    link = rows.groupby(keys, sort=False).ngroup()
    silences = (rows.time.groupby(link).diff() > unsw.IDLE_MICROSECONDS).groupby(link).cumsum()
    session = rows.groupby([link, silences], sort=False).ngroup()
    first = pd.Series(sender, rows.index).groupby(session).transform("first")
    return rows.assign(session=session, fwd=first == sender)


def from_frames(rows: pd.DataFrame) -> pd.DataFrame:
    rows["time"] = (rows.time * 1e6).round()
    rows["port"] = rows.tcp_dst.fillna(rows.udp_dst)
    rows["sport"], rows["dport"] = rows.tcp_src.fillna(rows.udp_src).fillna(0), rows.port.fillna(0)
    header = 28 + 2 * ((rows.type == 2) & rows.subtype.isin(unsw.QOS_SUBTYPES))
    header += 6 * rows.ds.str.endswith("3")
    rows["payload"] = (rows.length - rows.radiotap - header).clip(lower=0).mask(rows.type == 1, 0)
    rows["lost"] = rows.tcp_src.notna() & rows.resent.notna()
    ordered = rows.sort_values("time", kind="stable")
    link = sessions(ordered[["time", "ta", "ra", "payload"]], [], ["ta"], ["ra"])
    ends = ["protocol"], ["src", "sport"], ["dst", "dport"]
    tcp = sessions(ordered[["time", "port", "ttl", "lost", *np.concatenate(ends)]], *ends)
    rows["us"] = link.time - link.time.groupby(link.session).transform("first")
    first_port = tcp.port.groupby(tcp.session).transform("first")
    rows["port"] = first_port.where(tcp.port.notna().groupby(tcp.session).cummax())
    for side, forward in ("s", True), ("d", False):
        mine = link.fwd == forward
        gap = link.time[mine].groupby(link.session[mine]).diff()
        gap -= (origin := gap.groupby(link.session[mine]).transform("first"))
        terms = {"n": mine, "size": link.payload * mine, "gaps": gap, "squares": gap * gap}
        sums = pd.DataFrame(terms).fillna(0).groupby(link.session).cumsum()
        origin = origin.reindex(link.index).groupby(link.session).ffill()
        rows[f"{side}pkts"], rows[f"{side}bytes"] = sums.n, sums["size"]
        rows[f"{side}inpkt"] = origin + sums.gaps / (sums.n - 1)
        spread = (sums.squares - sums.gaps**2 / (sums.n - 1)).clip(lower=0)
        rows[f"{side}jit"] = np.sqrt(spread / (sums.n - 2))
        mine = tcp.fwd == forward
        ttl = tcp.ttl.where(mine).groupby(tcp.session).ffill()
        rows[f"{side}ttl"] = ttl.reindex(rows.index).mask(rows[f"{side}pkts"] == 0, 0)
        rows[f"{side}loss"] = (tcp.lost & mine).astype(float).groupby(tcp.session).cumsum()
    rows["proto"] = rows.protocol.map(unsw.PROTOCOLS).fillna("other").where(rows.protocol.notna())
    rows["response_body_len"] = rows.body.where(rows.status.notna(), 0)
    same_ports = rows.sport == rows.dport
    unknown = same_ports & (rows.src.isna() | rows.dst.isna())
    rows["is_sm_ips_ports"] = ((rows.src == rows.dst) & same_ports).astype(float).mask(unknown)
    return rows


def finish(rows: pd.DataFrame) -> pd.DataFrame:
    rows["dur"], instant = rows.us / 1e6, rows.us <= 0
    rows["service"] = rows.port.map(unsw.SERVICES).fillna("-").where(rows.port.notna())
    rows["rate"] = ((rows.spkts + rows.dpkts - 1) / rows.dur).mask(instant, 0)
    for side in "sd":
        packets = rows[f"{side}pkts"]
        rows[f"{side}mean"] = mean = (rows[f"{side}bytes"] / packets).mask(packets <= 0, 0)
        rows[f"{side}load"] = (8 * mean * (packets - 1) / rows.dur).mask(instant, 0)
        rows[f"{side}inpkt"] = (rows[f"{side}inpkt"] / 1000).mask(packets <= 1, 0)
        rows[f"{side}jit"] = (rows[f"{side}jit"] / 1000).mask(packets <= 2, 0)
    rows["class"] = rows.attack.map({text: unsw.class_of(text) for text in rows.attack.unique()})
    rows["label"] = (rows["class"] != "Benign").astype("int8")
    rows["state"] = pd.Series(index=rows.index, dtype="str")
    return rows.reindex(columns=unsw.COLUMNS, fill_value=0.0)


if __name__ == "__main__":
    dataset, path, out = sys.argv[1:]
    convert = from_frames if dataset == "AWID3" else from_flows
    finish(convert(read(path, getattr(unsw, dataset)))).to_parquet(out, compression="zstd")
