"""Sort the texts of labels into the vocabulary's classes. In doubt, a text is never benign."""

import re
from collections.abc import Iterable

from nidsmap.authoring.profile_columns import words_of
from nidsmap.mapping.labels import classes_of, label_key
from nidsmap.mapping.model import BENIGN, Label

ATTACK = "Attack"
BENIGN_WORDS = {"benign", "normal", "legitimate", "legit", "harmless"}
_MILD_WORDS = {"ok", "clean", "good", "safe", "noattack", "nonattack", "notattack", "nonmalicious"}
TRUTHS = {"0": False, "false": False, "no": False, "1": True, "true": True, "yes": True}
_NEGATIONS = {"not", "non", "no", "un", "ab", "fake", "like"}
_FILLERS = {"traffic", "flow", "flows", "data", "train", "training", "test", "testing", "final"}
# The first that fits wins. They are tried on a text's words, joined by spaces.
_ATTACK_WORDS = {
    "DDoS": r"\bd ?(r ?)?do ?s|amplification|reflection",
    "DoS": r"\bdo ?s\b|flood|slow ?loris|slow ?http|denial|deauth|disas",
    "Recon": r"scan|recon|probe|probing|sweep|fingerprint|host discovery",
    "BruteForce": r"brute|patator|password|dictionary|guess",
    "Web": r"web ?attack|\bsql|\bxss|\bcsrf|command injection|uploading",
    "Spoofing": r"spoof|\bmitm|evil ?twin|rogue|impersonat|poison|hijack",
    "Botnet": r"\bbot(net)?\b|mirai|gafgyt|bashlite|okiru|torii|\bc (and )?c\b|\bc 2\b",
    "Backdoor": r"back ?door|rootkit",
    "Exploit": r"exploit|shell ?code|overflow|heartbleed|\bu 2 r\b",
    "Fuzzing": r"fuzz|malformed",
    "Infiltration": r"infil|exfil|theft|\br 2 l\b",
    "Malware": r"malware|\bworm|ransom|trojan|virus|spyware|keylog",
    ATTACK: r"attack|malicious|anomal|abnormal|intrusion|threat|suspicious",
}


class Sorter:
    """`known` are the catalogue's labels, which name attacks that no general word would."""

    def __init__(self, known: Iterable[Label]) -> None:
        self._known = list(known)

    def class_of(self, text: str) -> str | None:
        """None when the text does not say."""
        words = words_of(text)
        telling = "".join(word for word in words if word not in _FILLERS and not word.isdigit())
        legible = text.isascii() and "!" not in text
        if legible and telling in BENIGN_WORDS | _MILD_WORDS:
            return BENIGN
        if not telling:
            return None
        for name, pattern in _ATTACK_WORDS.items():
            if re.search(pattern, " ".join(words)):
                return name
        if legible and BENIGN_WORDS & {*words} and not _NEGATIONS & {*words}:
            return BENIGN  # as in `flow=From-Normal-V42`
        found = {name for label in self._known for name in classes_of(text, label)}
        return found.pop() if len(found) == 1 and BENIGN not in found else None


def is_binary(texts: set[str]) -> bool:
    return bool(texts) and {label_key(text) for text in texts} <= TRUTHS.keys()


def pattern_for(text: str) -> str:
    """The pattern that matches this label and no other: a star in it must not be a wildcard."""
    return f"({label_key(text)})" if "*" in text else text
