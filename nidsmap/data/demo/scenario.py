"""What scenarios.yaml says: the network behind each demo dataset, and how its files look."""

from functools import cache
from importlib.resources import files

import msgspec

from nidsmap.mapping.model import Value


class Network(Value, frozen=True, forbid_unknown_fields=True):
    inside: str  # the first three numbers of its addresses
    start: int  # seconds since 1970
    round_trip: float  # seconds
    pace: float  # seconds between benign sessions
    segment: int  # the most payload bytes in a packet
    tcp_header: int  # bytes, options included
    heft: float  # scales the size of replies
    mix: dict[str, float]  # benign behaviours, by weight


class Form(Value, frozen=True, forbid_unknown_fields=True):
    """How one layout's files are written."""

    file: str  # a `{}` makes numbered chunks
    header: str | None = ","  # what stands between names, or None for no header
    benign: str | None = None  # replaces the scenario's word


class Scenario(Value, frozen=True, forbid_unknown_fields=True):
    network: Network
    benign: str  # the label's word for benign rows
    attacks: dict[str, str]  # behaviour: the label's word
    forms: dict[str, Form]  # by layout
    absent: dict[str, str]  # by field, or `*`: what stands for a value that there is not
    decimals: int = 6
    columns: dict[str, str] = {}  # field: the simulated quantity, where its concept names none
    constants: dict[str, str] = {}  # field: its one value
    spellings: dict[str, str] = {}  # field: a format string for its number or date


class Demo(Value, frozen=True, forbid_unknown_fields=True):
    src: str
    tgt: str
    datasets: dict[str, Scenario]


@cache
def load_demo() -> Demo:
    text = files("nidsmap.data.demo").joinpath("scenarios.yaml").read_bytes()
    return msgspec.yaml.decode(text, type=Demo)
