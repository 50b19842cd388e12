"""Sessions as a monitor hears them on an 802.11 network, and attacks on the radio itself."""

from collections.abc import Sequence
from typing import NamedTuple

from nidsmap.data.demo.behaviours import Site
from nidsmap.data.demo.sessions import FLAGS, IP_HEADER, MICROSECONDS, Host, Row, Session
from nidsmap.data.demo.timeline import unfold

RADIOTAP = 56  # bytes that the monitor puts before each frame
DATA_OVERHEAD = 38  # MAC header, LLC and checksum
ENCRYPTION = 16
CHANNEL, MEGAHERTZ = 44, 5220
BEACON, DEAUTHENTICATION, ACKNOWLEDGEMENT, QOS_DATA = 8, 12, 13, 8
BROADCAST = "ff:ff:ff:ff:ff:ff"

Frame = tuple[int, Row]  # with its time, in microseconds


class Station(NamedTuple):
    address: str
    signal: int  # dBm, where the monitor stands
    keyed: bool = True  # knows the network's key


def simulate_frames(site: Site, attacks: Sequence[str], rows: int) -> list[Row]:
    frames = sorted(unfold(site, attacks, rows, Radio(site).play), key=lambda frame: frame[0])
    began = before = frames[0][0]
    for time, row in frames[:rows]:
        row["began"] = row["ended"] = site.network.start + time / MICROSECONDS
        row["elapsed"] = (time - began) / MICROSECONDS
        row["packet.gap"] = (time - before) / MICROSECONDS
        row["radio.clock"] = time
        before = time
    return [row for _, row in frames[:rows]]


class Radio:
    def __init__(self, site: Site) -> None:
        self.site = site
        self.dice = site.dice
        # Addresses that start 02 are locally administered, so they belong to no maker.
        self.access_point = Station("02:00:00:00:00:01", -42)
        self.stations = [
            Station(f"02:00:00:00:01:{n:02x}", self.dice.between(-70, -40))
            for n in range(len(site.clients))
        ]
        self.sent: dict[Station, int] = {}

    def play(self, behaviour: str, client: Host, start: int) -> list[Frame]:
        dice, clients = self.dice, self.site.clients
        station = self.stations[clients.index(client) if client in clients else 0]
        # A forger copies the access point's address, but has neither its place nor its key.
        forger = self.access_point._replace(signal=dice.between(-58, -44), keyed=False)
        if behaviour == "beacon":
            frames = [self._beacon(start, self.access_point)]
        elif behaviour == "leave":
            ends = dice.pick([(station, self.access_point), (self.access_point, station)])
            frames = [self._deauthentication(start, *ends, reason=dice.pick((3, 7)))]
        elif behaviour == "deauthentication":
            frames = [
                self._deauthentication(start + 900 * n, forger, station, reason=7)
                for n in range(dice.between(2, 6))
            ]
        elif behaviour == "evil_twin":
            session = self.site.play(dice.pick(("dns", "dns", "web")), client, start)
            frames = [self._beacon(start, forger), *self._carry(session, station, forger)]
        else:
            session = self.site.play(behaviour, client, start)
            frames = self._carry(session, station, self.access_point)
        for _, row in frames:
            row["behaviour"] = behaviour
        return frames

    def _frame(self, kind: str, subtype: int, size: int, sender: Station, receiver: str) -> Row:
        signal = sender.signal + self.dice.between(-3, 3)
        megabits = {"management": 6, "control": 24}.get(kind) or (156 if signal > -56 else 78)
        row: Row = {
            "wlan.type": kind,
            "wlan.subtype": str(subtype),
            "wlan.ds": "direct",
            "wlan.receiver": receiver,
            "wlan.nav": 0 if kind == "control" or receiver == BROADCAST else 48 / MICROSECONDS,
            "wlan.protected": 0,
            "wlan.retry": kind == "data" and self.dice.chance(0.04),
            "packet.capture_bytes": RADIOTAP + size,
            "radiotap.bytes": RADIOTAP,
            "radio.signal": signal,
            "radio.antennas": f"{signal}{signal - self.dice.between(1, 5)}{signal}",
            "radio.rate": megabits * 1_000_000,
            "radio.airtime": (20 + 8 * size // megabits) / MICROSECONDS,
            "radio.phy": 8 if kind == "data" else 5,  # Wireshark's codes for 802.11ac and 802.11a
            "radio.channel": CHANNEL,
            "radio.frequency": MEGAHERTZ,
            "radio.ofdm": 1,
            "radio.cck": 0,
        }
        for bit in ("more_fragments", "more_data", "order", "power_save"):
            row[f"wlan.{bit}"] = 0
        if kind != "control":
            self.sent[sender] = self.sent.get(sender, 0) + 1
            row["wlan.sequence"] = self.sent[sender] % 4096
            row["wlan.transmitter"] = sender.address
            row["wlan.destination"] = receiver
            row["wlan.network"] = self.access_point.address
        return row

    def _beacon(self, time: int, sender: Station) -> Frame:
        row = self._frame("management", BEACON, 288 if sender.keyed else 266, sender, BROADCAST)
        return time, row | {"wlan.beacon_interval": 100, "wlan.ess": 1, "wlan.ibss": 0}

    def _deauthentication(self, time: int, sender: Station, to: Station, reason: int) -> Frame:
        row = self._frame("management", DEAUTHENTICATION, 30, sender, to.address)
        return time, row | {"wlan.reason": reason}

    def _carry(self, session: Session, station: Station, access_point: Station) -> list[Frame]:
        """A data frame for each packet, and those acknowledgements that the monitor heard."""
        frames = []
        protected = access_point.keyed
        readable = self.dice.chance(0.7) or not protected  # the monitor lacks some sessions' keys
        overhead = DATA_OVERHEAD + ENCRYPTION * protected
        client = (station, session.client, session.client_port)
        server = (access_point, session.server, session.server_port)
        began = before = session.packets[0].time
        for packet in session.packets:
            ends = (client, server) if packet.forward else (server, client)
            (sender, src, src_port), (receiver, dst, dst_port) = ends
            ip_bytes = IP_HEADER + session.header + packet.payload
            row = self._frame("data", QOS_DATA, overhead + ip_bytes, sender, receiver.address)
            row["wlan.protected"] = protected
            row["wlan.ds"] = "to_ds" if packet.forward else "from_ds"
            if readable:
                protocol = session.protocol
                row |= {"src.address": src.address, "dst.address": dst.address, "ip.version": 4}
                row |= {"protocol": protocol, "packet.ttl": src.ttl, "llc": "llc"}
                row |= {f"{protocol}.src.port": src_port, f"packet.{protocol}.dst.port": dst_port}
                row[f"packet.{protocol}.length"] = session.header + packet.payload
                row[f"packet.{protocol}.gap"] = (packet.time - before) / MICROSECONDS
                row[f"packet.{protocol}.elapsed"] = (packet.time - began) / MICROSECONDS
                # Wireshark exports a layer that is present as its own name.
                row[session.service] = session.service if packet.payload else None
                if protocol == "tcp":
                    row |= {f"packet.{name}": flag in packet.flags for name, flag in FLAGS.items()}
                    row["packet.retransmission"] = packet.resent or None
            frames.append((packet.time, row))
            before = packet.time
            if self.dice.chance(0.25):
                reply = self._frame("control", ACKNOWLEDGEMENT, 14, receiver, sender.address)
                frames.append((packet.time + self.dice.between(20, 60), reply))
        return frames
