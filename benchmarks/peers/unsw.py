"""What both hand-written scripts must know: UNSW-NB15's columns, and the targets' spellings."""

COLUMNS = """
dur proto service state spkts dpkts sbytes dbytes rate sttl dttl sload dload sloss dloss sinpkt
dinpkt sjit djit swin stcpb dtcpb dwin tcprtt synack ackdat smean dmean trans_depth
response_body_len ct_srv_src ct_state_ttl ct_dst_ltm ct_src_dport_ltm ct_dst_sport_ltm
ct_dst_src_ltm is_ftp_login ct_ftp_cmd ct_flw_http_mthd ct_src_ltm ct_srv_dst is_sm_ips_ports
label class
""".split()  # noqa: SIM905
SERVICES = {
    80: "http", 8080: "http", 443: "ssl", 53: "dns", 21: "ftp", 20: "ftp-data", 22: "ssh",
    25: "smtp", 110: "pop3", 161: "snmp", 67: "dhcp", 68: "dhcp", 6667: "irc", 1812: "radius",
}  # fmt: skip
PROTOCOLS = {1: "icmp", 2: "igmp", 6: "tcp", 17: "udp", 47: "gre", 89: "ospf", 132: "sctp"}
CLASSES = {
    "benign": "Benign", "normal": "Benign", "dos": "DoS", "deauth": "DoS", "disas": "DoS",
    "(re)assoc": "DoS", "ddos": "DDoS", "ssdp": "DDoS", "sddp": "DDoS", "portscan": "Recon",
    "ftp": "BruteForce", "ssh": "BruteForce", "website": "Spoofing", "rogue": "Spoofing",
    "evil": "Spoofing", "web": "Web", "sql": "Web", "bot": "Botnet", "heartbleed": "Exploit",
    "kr": "Exploit", "infiltration": "Infiltration", "malware": "Malware",
}  # fmt: skip
QOS_SUBTYPES = [8, 9, 10, 11, 12, 14, 15]
IDLE_MICROSECONDS = 120_000_000

# The columns that are read, each with a short name.
CICIDS2017 = {
    "Destination Port": "port", "Flow Duration": "us", "Init_Win_bytes_forward": "window",
    "Total Fwd Packets": "spkts", "Total Backward Packets": "dpkts",
    "Total Length of Fwd Packets": "sbytes", "Total Length of Bwd Packets": "dbytes",
    "Fwd IAT Mean": "sinpkt", "Bwd IAT Mean": "dinpkt", "Fwd IAT Std": "sjit",
    "Bwd IAT Std": "djit", "Label": "attack",
}  # fmt: skip
AWID3 = {
    "frame.time_relative": "time", "frame.len": "length", "radiotap.length": "radiotap",
    "wlan.fc.type": "type", "wlan.fc.subtype": "subtype", "wlan.fc.ds": "ds", "wlan.ta": "ta",
    "wlan.ra": "ra", "ip.src": "src", "ip.dst": "dst", "ip.proto": "protocol", "ip.ttl": "ttl",
    "tcp.srcport": "tcp_src", "tcp.dstport": "tcp_dst", "udp.srcport": "udp_src",
    "udp.dstport": "udp_dst", "tcp.analysis.retransmission": "resent",
    "http.response.code": "status", "http.content_length": "body", "Label": "attack",
}  # fmt: skip
TEXTS = {"attack", "ds", "ta", "ra", "src", "dst", "resent"}


def class_of(label: str) -> str:
    return next(name for start, name in CLASSES.items() if label.lower().startswith(start))


def places(path: str, wanted: dict[str, str]) -> list[str]:
    """A name for each of the file's columns: the short one, or else its position."""
    with open(path) as file:  # noqa: PTH123
        header = file.readline().split(",")
    return [wanted.get(name.strip(), str(at)) for at, name in enumerate(header)]
