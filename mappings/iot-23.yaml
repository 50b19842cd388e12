# These judgements are model-labelled from the publisher's documentation.
nidsmap: 1
dataset: IoT-23
extends: Zeek
about: Zeek connection logs of 20 malware captures on IoT devices and 3 benign ones, from 2018 and 2019.
credit: Sebastian Garcia, Agustin Parmisano and Maria Jose Erquiaga, Stratosphere Laboratory, 2020.
get: https://www.stratosphereips.org/datasets-iot23 (each capture's conn.log.labeled)

layouts:
  # The published logs, and their copies with commas or pipes, have the same columns.
  labeled:
    order: time
    time: ts
    optional: [uid, local_orig, local_resp, tunnel_parents]
    columns: [ts, uid, id.orig_h, id.orig_p, id.resp_h, id.resp_p, proto, service, duration, orig_bytes, resp_bytes,
      conn_state, local_orig, local_resp, missed_bytes, history, orig_pkts, orig_ip_bytes, resp_pkts, resp_ip_bytes,
      tunnel_parents, label, detailed-label]

label:
  # Joined, because the pipe-separated copy cuts them in the wrong place. Some copies keep only the detail.
  from: [label, detailed-label]
  classes:  # a label of several parts, such as C&C-FileDownload, goes by its first
    Benign: [Benign]
    DDoS: [Malicious DDoS, DDoS]
    Recon: ["Malicious PartOfAHorizontalPortScan*", "PartOfAHorizontalPortScan*"]
    Botnet: ["Malicious C&C*", "Malicious Okiru*", Malicious Torii, Malicious Mirai, "C&C*", "Okiru*", Torii, Mirai]
    Malware: [Malicious FileDownload, FileDownload]
    Attack: [Malicious Attack, Attack, Malicious]

tests:
  - rows: [{proto: tcp, duration: 3, orig_pkts: 3, resp_pkts: 0, orig_ip_bytes: 180, conn_state: S0}]
    expect: [{flow.packets.rate: 1, fwd.ip_bytes.mean: 60, bwd.iat.mean: null, connection.state: S0}]
