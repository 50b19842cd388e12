"""Sessions as a flow meter reports them: one row of statistics each.

This shares no code with the planner, so a fault there cannot hide by shaping its input too.
"""

import math
from collections import defaultdict, deque
from collections.abc import Sequence
from itertools import pairwise

from nidsmap.data.demo.behaviours import Site
from nidsmap.data.demo.sessions import FLAGS, IP_HEADER, MICROSECONDS, Packet, Row, Session
from nidsmap.data.demo.timeline import unfold

ETHERNET_HEADER = 14
SILENCE = 5 * MICROSECONDS
LAST_STATES = {"SF": "FIN", "S0": "REQ", "S1": "ACC", "REJ": "RST", "RSTO": "RST"}
NEIGHBOURS = {
    "dst_host": ("dst.address",),
    "src_host": ("src.address",),
    "service": ("service",),
    "dst_service": ("dst.address", "service"),
    "src_service": ("src.address", "service"),
    "host_pair": ("src.address", "dst.address"),
    "src_dport": ("src.address", "dst.port"),
    "dst_sport": ("dst.address", "src.port"),
}


def simulate_flows(site: Site, attacks: Sequence[str], rows: int) -> list[Row]:
    """Flows in the order in which they ended."""
    sessions = unfold(site, attacks, rows, lambda *cue: [site.play(*cue)])[:rows]
    sessions.sort(key=lambda session: session.clock)
    flows = [_measure(session, site) for session in sessions]
    _count_neighbours(flows, "", [session.clock for session in sessions], 2 * MICROSECONDS)
    _count_neighbours(flows, ".last100", range(len(flows)), 100)
    return flows


def _measure(session: Session, site: Site) -> Row:
    packets = session.packets
    forward = [packet for packet in packets if packet.forward]
    backward = [packet for packet in packets if not packet.forward]
    duration = (packets[-1].time - packets[0].time) / MICROSECONDS
    tcp = session.protocol == "tcp"
    shook_hands = tcp and session.state in ("SF", "RSTO")
    client, server = session.client.address, session.server.address
    ports = f"{session.client_port}-{session.server_port}"
    row: Row = {
        "behaviour": session.behaviour,
        "began": site.network.start + packets[0].time / MICROSECONDS,
        "ended": site.network.start + packets[-1].time / MICROSECONDS,
        "flow.name": f"{client}-{server}-{ports}-{6 if tcp else 17}",
        "src.address": client,
        "dst.address": server,
        "src.port": session.client_port,
        "dst.port": session.server_port,
        "protocol": session.protocol,
        "service": session.service,
        "connection.state": session.state,
        "transaction.state": LAST_STATES[session.state] if tcp else "CON" if backward else "INT",
        "flow.duration": duration,
        "flow.gaps.rate": (len(packets) - 1) / duration if duration else None,
        "flow.down_up_ratio": len(backward) / len(forward),
        "logins.failed": session.logins.count(False),
        "logged_in": shook_hands and (not session.logins or session.logins[-1]),
    }
    for name, first, last in (("synack", 0, 1), ("ack", 1, 2), ("duration", 0, 2)):
        took = packets[last].time - packets[first].time if shook_hands else 0
        row[f"handshake.{name}"] = took / MICROSECONDS
    for side, sent in (("fwd", forward), ("bwd", backward), ("flow", packets)):
        row |= {f"{side}.{k}": v for k, v in _side(sent, session.header, duration).items()}
    for side, host, sent in (("fwd", session.client, forward), ("bwd", session.server, backward)):
        window = host.window if tcp and sent else None
        row[f"{side}.ttl"] = host.ttl if sent else None
        row[f"{side}.window.first"] = row[f"{side}.window.last"] = window
        row[f"{side}.sequence"] = site.dice.between(1, 2**32 - 1) if window else 0
        row[f"{side}.has_window"] = 255 if window else 0
    if session.service == "http":
        row["http.transactions"] = sum("P" in p.flags and not p.resent for p in forward)
        row["http.response_body"] = sum(p.payload for p in backward if not p.resent)
    return row | _bursts(packets)


def _side(packets: list[Packet], header: int, duration: float) -> Row:
    count = len(packets)
    gaps = [(later.time - earlier.time) / MICROSECONDS for earlier, later in pairwise(packets)]
    row = _statistics("iat", gaps) | {
        "packets": count,
        "packets.rate": count / duration if duration else None,
        "data_packets": sum(packet.payload > 0 for packet in packets),
        "retransmissions": sum(packet.resent for packet in packets),
        "header.sum": header * count,
        "header.min": header if packets else None,
    }
    ip = header + IP_HEADER
    for layer, extra in (("payload", 0), ("ip_bytes", ip), ("frame_bytes", ip + ETHERNET_HEADER)):
        sizes = [packet.payload + extra for packet in packets]
        total = sum(sizes)
        row |= _statistics(layer, sizes)
        row[f"{layer}.rate"] = total / duration if duration else None
        row[f"{layer}.load"] = (total - total / max(count, 1)) / duration if duration else None
    flags = "".join(packet.flags for packet in packets)
    for name, letter in FLAGS.items():
        row[f"{name}.count"] = flags.count(letter)
        row[f"{name}.first"] = bool(packets) and letter in packets[0].flags
    return row


def _statistics(name: str, values: Sequence[float]) -> Row:
    count, total = len(values), math.fsum(values)
    mean = total / max(count, 1)
    variance = math.fsum((value - mean) * (value - mean) for value in values) / max(count - 1, 1)
    return {
        f"{name}.sum": total,
        f"{name}.mean": mean if count else None,
        f"{name}.min": min(values, default=None),
        f"{name}.max": max(values, default=None),
        f"{name}.variance": variance if count > 1 else None,
        f"{name}.std": math.sqrt(variance) if count > 1 else None,
    }


def _bursts(packets: list[Packet]) -> Row:
    active, idle = [], []
    began = packets[0].time
    for earlier, later in pairwise(packets):
        if later.time - earlier.time > SILENCE:
            active.append((earlier.time - began) / MICROSECONDS)
            idle.append((later.time - earlier.time) / MICROSECONDS)
            began = later.time
    found = _statistics("flow.active", active) | _statistics("flow.idle", idle)
    return {name: value or 0 for name, value in found.items()}


def _count_neighbours(flows: list[Row], suffix: str, clock: Sequence[int], span: int) -> None:
    """Add counts and shares over each flow's predecessors, less than `span` before it."""
    seen: dict[tuple[object, ...], deque[tuple[int, Row]]] = defaultdict(deque)
    for now, flow in zip(clock, flows, strict=True):
        for group, keys in NEIGHBOURS.items():
            recent = seen[group, *(flow[key] for key in keys)]
            recent.append((now, flow))
            while now - recent[0][0] >= span:
                recent.popleft()
            flow[f"{group}{suffix}.connections"] = len(recent)
            if group not in ("dst_host", "service"):
                continue
            states = [other["connection.state"] for _, other in recent]
            counts = {
                "syn_error": states.count("S0") + states.count("S1"),
                "rejected": states.count("REJ"),
            }
            for name, key in (("service",) * 2, ("src_port", "src.port"), ("host", "dst.address")):
                counts[f"same_{name}"] = sum(other[key] == flow[key] for _, other in recent)
                counts[f"other_{name}"] = len(recent) - counts[f"same_{name}"]
            for name, count in counts.items():
                flow[f"{group}{suffix}.{name}.share"] = count / len(recent)
