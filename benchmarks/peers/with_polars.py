"""`align --src UNSW-NB15` by hand in Polars: with_polars.py CICIDS2017|AWID3 IN.csv OUT.parquet"""

import sys

import polars as pl
import unsw
from polars import col, when


def read(path: str, wanted: dict[str, str]) -> pl.LazyFrame:
    numbers = set(wanted.values()) - unsw.TEXTS
    schema = {
        name: pl.Float64 if name in numbers else pl.String for name in unsw.places(path, wanted)
    }
    rows = pl.scan_csv(path, has_header=False, skip_rows=1, schema=schema, null_values="?")
    return rows.select(wanted.values())


def from_flows(rows: pl.LazyFrame) -> pl.LazyFrame:
    return rows.with_columns(
        proto=when(col.window != -1).then(pl.lit("tcp")).otherwise(pl.lit("udp"))
    )


def sessions(rows: pl.LazyFrame, by: list[str], one: list[str], two: list[str]) -> pl.LazyFrame:
    """The rows with whole keys, by session, each with whether its sender began it."""
    sender, receiver = (pl.struct(**dict(zip(one, end, strict=True))).hash() for end in (one, two))
    link = pl.struct(
        *by, low=pl.min_horizontal(sender, receiver), high=pl.max_horizontal(sender, receiver)
    )
    begins = (col.link != col.link.shift()) | (col.time.diff() > unsw.IDLE_MICROSECONDS)
    return (
        rows.drop_nulls([*by, *one, *two])
        .with_columns(sender=sender, link=link.hash())
        .sort("link", "time", maintain_order=True)
        .with_columns(session=begins.fill_null(True).cum_sum().set_sorted())
        .with_columns(fwd=col.sender == col.sender.first().over("session"))
    )


def from_frames(rows: pl.LazyFrame) -> pl.LazyFrame:
    header = 28 + 2 * ((col.type == 2) & col.subtype.cast(pl.Int8).is_in(unsw.QOS_SUBTYPES))
    payload = col.length - col.radiotap - header - 6 * col.ds.str.ends_with("3")
    rows = (
        rows.with_row_index("row")
        .with_columns(
            time=(col.time * 1e6).round(),
            port=pl.coalesce("tcp_dst", "udp_dst"),
            sport=pl.coalesce("tcp_src", "udp_src", 0.0),
            dport=pl.coalesce("tcp_dst", "udp_dst", 0.0),
            payload=when(col.type == 1).then(0).otherwise(payload.clip(0)),
            lost=col.tcp_src.is_not_null() & col.resent.is_not_null(),
        )
        .collect()
        .lazy()
    )
    link = sessions(rows, [], ["ta"], ["ra"])
    tcp = sessions(rows, ["protocol"], ["src", "sport"], ["dst", "dport"])
    of_link = {"us": col.time - col.time.first().over("session")}
    first_port = when(col.port.cum_count() > 0).then(col.port.drop_nulls().first())
    of_tcp = {"port": first_port.over("session")}
    for side, mine in ("s", col.fwd), ("d", ~col.fwd):
        before = when(mine).then(col.time).forward_fill().shift().over("session")
        gap, count, origin = col(f"{side}gap"), col(f"{side}pkts"), col(f"{side}origin")
        link = link.with_columns(
            when(mine).then(col.time - before).alias(f"{side}gap"),
            mine.cast(pl.Float64).cum_sum().over("session").alias(f"{side}pkts"),
        ).with_columns(gap.drop_nulls().first().over("session").alias(f"{side}origin"))
        gaps, squares = (
            ((gap - origin).fill_null(0) ** power).cum_sum().over("session") for power in (1, 2)
        )
        of_link |= {
            f"{side}pkts": count,
            f"{side}bytes": (col.payload * mine).cum_sum().over("session"),
            f"{side}inpkt": when(count > 1).then(origin + gaps / (count - 1)),
            f"{side}jit": ((squares - gaps**2 / (count - 1)).clip(0) / (count - 2)).sqrt(),
        }
        of_tcp[f"{side}ttl"] = when(mine).then(col.ttl).forward_fill().over("session")
        of_tcp[f"{side}loss"] = (col.lost & mine).cast(pl.Float64).cum_sum().over("session")
    protocol = col.protocol.cast(pl.Int64).replace_strict(unsw.PROTOCOLS, default="other")
    return (
        rows.drop("port")
        .join(link.select("row", **of_link), on="row", how="left", maintain_order="left")
        .join(tcp.select("row", **of_tcp), on="row", how="left", maintain_order="left")
        .with_columns(
            proto=when(col.protocol.is_not_null()).then(protocol),
            sttl=when(col.spkts == 0).then(0).otherwise("sttl"),
            dttl=when(col.dpkts == 0).then(0).otherwise("dttl"),
            response_body_len=when(col.status.is_not_null()).then("body").otherwise(0),
            is_sm_ips_ports=((col.src == col.dst) & (col.sport == col.dport)).cast(pl.Float64),
        )
    )


def finish(rows: pl.LazyFrame) -> pl.LazyFrame:
    def unless(test: pl.Expr, value: pl.Expr) -> pl.Expr:
        return when(test).then(0.0).otherwise(value)

    def classes(texts: pl.Series) -> pl.Series:
        return texts.replace_strict({text: unsw.class_of(text) for text in texts.unique()})

    seconds, instant = col.us / 1e6, col.us <= 0
    service = col.port.cast(pl.Int64).replace_strict(unsw.SERVICES, default="-")
    made = {
        "dur": seconds,
        "service": when(col.port.is_not_null()).then(service),
        "state": pl.lit(None, pl.String),
        "rate": unless(instant, (col.spkts + col.dpkts - 1) / seconds),
        "class": col.attack.map_batches(classes, pl.String, is_elementwise=True),
    }
    for side in "sd":
        packets = col(f"{side}pkts")
        made[f"{side}mean"] = mean = unless(packets <= 0, col(f"{side}bytes") / packets)
        made[f"{side}load"] = unless(instant, 8 * mean * (packets - 1) / seconds)
        made[f"{side}inpkt"] = unless(packets <= 1, col(f"{side}inpkt") / 1000)
        made[f"{side}jit"] = unless(packets <= 2, col(f"{side}jit") / 1000)
    rows = rows.with_columns(**made).with_columns(label=(col("class") != "Benign").cast(pl.Int8))
    have = rows.collect_schema()
    return rows.select(name if name in have else pl.lit(0.0).alias(name) for name in unsw.COLUMNS)


if __name__ == "__main__":
    dataset, path, out = sys.argv[1:]
    convert = from_frames if dataset == "AWID3" else from_flows
    finish(convert(read(path, getattr(unsw, dataset)))).sink_parquet(out)
