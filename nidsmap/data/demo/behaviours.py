"""What users and attackers do on an IP network. Most attacks have a benign look-alike."""

from collections.abc import Callable

from nidsmap.data.demo.scenario import Network
from nidsmap.data.demo.sessions import UDP_HEADER, Dice, Host, Session

SERVICES = {
    21: "ftp",
    22: "ssh",
    25: "smtp",
    53: "dns",
    80: "http",
    123: "ntp",
    443: "tls",
    1900: "ssdp",
}
STACKS = ((64, 29200), (64, 64240), (128, 8192), (128, 65535))  # first TTL and TCP window
LONGEST_BURST = 12  # packets


class Site:
    """One network's hosts. Each behaviour plays a session by `client` that begins at `start`."""

    def __init__(self, network: Network, dice: Dice) -> None:
        self.network = network
        self.dice = dice
        self.clients = [self._host(f"{network.inside}.{n}", 0) for n in range(20, 32)]
        self.servers = [self._host(f"{network.inside}.{n}", 0) for n in range(2, 5)]
        # 203.0.113.0/24 is reserved for documentation, so no real host is named.
        self.remote = [self._host(f"203.0.113.{n}", dice.between(6, 18)) for n in range(10, 40)]

    def _host(self, address: str, hops: int) -> Host:
        ttl, window = self.dice.pick(STACKS)
        return Host(address, ttl - hops, window, inside=not hops)

    def play(self, behaviour: str, client: Host, start: int) -> Session:
        protocol, ports, exchange = BEHAVIOURS[behaviour]
        dice = self.dice
        port = dice.pick(ports) if ports else dice.between(1, 10_000)
        if behaviour in ATTACKS:
            server = self.servers[0]
        else:
            server = dice.pick(self.remote if dice.chance(0.6) else self.servers)
        session = Session(
            behaviour=behaviour,
            client=client,
            server=server,
            client_port=dice.between(32_768, 60_999),
            server_port=port,
            protocol=protocol,
            service=SERVICES.get(port, "private"),
            header=self.network.tcp_header if protocol == "tcp" else UDP_HEADER,
            clock=start,
        )
        exchange(self, session)
        return session

    def _trip(self, session: Session) -> float:
        return self.dice.around(self.network.round_trip * (0.3 if session.server.inside else 1))

    def _open(self, session: Session) -> None:
        session.send(0, True, "S")
        session.send(self._trip(session), False, "SA")
        session.send(self.dice.around(1e-4), True, "A")

    def _close(self, session: Session) -> None:
        if self.dice.chance(0.1):
            session.send(self._trip(session), True, "RA")
            session.state = "RSTO"
        else:
            session.send(self._trip(session), True, "FA")
            session.send(self._trip(session), False, "FA")

    def _talk(self, session: Session, pause: float, request: float, reply: float) -> None:
        """One request and its reply, whose sizes are drawn around these."""
        dice, segment = self.dice, self.network.segment
        for forward, median in ((True, request), (False, reply * self.network.heft)):
            left = min(1 + int(dice.around(median)), LONGEST_BURST * segment)
            wait = dice.around(pause) if forward else self._trip(session)
            while left:
                size = min(left, segment)
                left -= size
                flags = "A" if left else "PA"
                session.send(wait, forward, flags, size)
                if dice.chance(0.02):
                    session.send(2 * self._trip(session), forward, flags, size, resent=True)
                wait = dice.around(1e-4)
        session.send(dice.around(1e-4), True, "A")

    def _log_in(self, session: Session, logins: tuple[bool, ...], pause: float) -> None:
        self._open(session)
        self._talk(session, 1e-3, 600, 700)
        session.logins = logins
        for _ in logins:
            self._talk(session, pause, 90, 60)

    def browse(self, session: Session) -> None:
        self._open(session)
        for _ in range(self.dice.between(1, 2)):
            self._talk(session, 0.02, 350, 2500)
        self._close(session)

    def upload(self, session: Session) -> None:
        self._open(session)
        self._talk(session, 0.01, 3000, 120)
        self._close(session)

    def shell(self, session: Session) -> None:
        self._log_in(session, (False, True) if self.dice.chance(0.25) else (True,), pause=0.3)
        for _ in range(self.dice.between(0, 2)):
            self._talk(session, 0.4, 60, 300)
        self._close(session)

    def guess_passwords(self, session: Session) -> None:
        self._log_in(session, (False,) * self.dice.between(1, 3), pause=0.08)
        self._close(session)

    def look_up(self, session: Session) -> None:
        question = self.dice.between(28, 60)
        session.send(0, True, payload=question)
        if self.dice.chance(0.95):
            session.send(self._trip(session), False, payload=question + self.dice.between(16, 180))
        else:
            session.state = "S0"

    def set_clock(self, session: Session) -> None:
        session.send(0, True, payload=48)
        session.send(self._trip(session), False, payload=48)

    def knock(self, session: Session) -> None:
        """Try a port that is closed or filtered."""
        session.send(0, True, "S")
        if self.dice.chance(0.7):
            session.send(self._trip(session), False, "RA")
            session.state = "REJ"
        else:
            session.state = "S0"
            if self.dice.chance(0.5):
                session.send(self.dice.around(0.3), True, "S", resent=True)

    def flood(self, session: Session) -> None:
        session.send(0, True, "S")
        session.state = "S0"
        if self.dice.chance(0.3):
            session.send(4 * self._trip(session), False, "SA")
            session.state = "S1"

    def reflect(self, session: Session) -> None:
        """Ask a discovery service a short question, to draw long answers."""
        session.send(0, True, payload=self.dice.between(90, 130))
        for _ in range(self.dice.between(1, 3)):
            session.send(self._trip(session), False, payload=self.dice.between(200, 380))


Exchange = Callable[[Site, Session], None]

# Each behaviour's protocol, server ports (any, if none are listed) and exchange.
ATTACKS: dict[str, tuple[str, tuple[int, ...], Exchange]] = {
    "syn_flood": ("tcp", (80,), Site.flood),
    "port_scan": ("tcp", (), Site.knock),
    "brute_force": ("tcp", (22,), Site.guess_passwords),
    "reflection": ("udp", (1900,), Site.reflect),
}
BEHAVIOURS: dict[str, tuple[str, tuple[int, ...], Exchange]] = {
    "web": ("tcp", (80, 443), Site.browse),
    "upload": ("tcp", (21, 25), Site.upload),
    "ssh": ("tcp", (22,), Site.shell),
    "dns": ("udp", (53,), Site.look_up),
    "ntp": ("udp", (123,), Site.set_clock),
    "discovery": ("udp", (1900,), Site.reflect),
    "dead_service": ("tcp", (80, 443, 445, 8080), Site.knock),
    **ATTACKS,
}
