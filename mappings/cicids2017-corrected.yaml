# These judgements are model-labelled from the publishers' documentation and the rows' own arithmetic.
nidsmap: 1
dataset: CICIDS2017-corrected
extends: CICIDS2017
about: CICIDS2017's captures, measured again by a mended CICFlowMeter and labelled again.
credit: Lisa Liu, Gints Engelen, Timothy Lynar, Daryl Essam and Wouter Joosen, 2022, from the Canadian Institute for Cybersecurity's captures.
get: https://intrusion-detection.distrinet-research.be/CNS2022/ (CICIDS2017_improved.zip, unpacked)

layouts:
  csv:
    order: arbitrary  # the published rows are not in time order
    columns: [id, Flow ID, Src IP, Src Port, Dst IP, Dst Port, Protocol, Timestamp, Flow Duration, Total Fwd Packet,
      Total Bwd packets, Total Length of Fwd Packet, Total Length of Bwd Packet, Fwd Packet Length Max,
      Fwd Packet Length Min, Fwd Packet Length Mean, Fwd Packet Length Std, Bwd Packet Length Max,
      Bwd Packet Length Min, Bwd Packet Length Mean, Bwd Packet Length Std, Flow Bytes/s, Flow Packets/s,
      Flow IAT Mean, Flow IAT Std, Flow IAT Max, Flow IAT Min, Fwd IAT Total, Fwd IAT Mean, Fwd IAT Std,
      Fwd IAT Max, Fwd IAT Min, Bwd IAT Total, Bwd IAT Mean, Bwd IAT Std, Bwd IAT Max, Bwd IAT Min, Fwd PSH Flags,
      Bwd PSH Flags, Fwd URG Flags, Bwd URG Flags, Fwd RST Flags, Bwd RST Flags, Fwd Header Length,
      Bwd Header Length, Fwd Packets/s, Bwd Packets/s, Packet Length Min, Packet Length Max, Packet Length Mean,
      Packet Length Std, Packet Length Variance, FIN Flag Count, SYN Flag Count, RST Flag Count, PSH Flag Count,
      ACK Flag Count, URG Flag Count, CWR Flag Count, ECE Flag Count, Down/Up Ratio, Average Packet Size,
      Fwd Segment Size Avg, Bwd Segment Size Avg, Fwd Bytes/Bulk Avg, Fwd Packet/Bulk Avg, Fwd Bulk Rate Avg,
      Bwd Bytes/Bulk Avg, Bwd Packet/Bulk Avg, Bwd Bulk Rate Avg, Subflow Fwd Packets, Subflow Fwd Bytes,
      Subflow Bwd Packets, Subflow Bwd Bytes, FWD Init Win Bytes, Bwd Init Win Bytes, Fwd Act Data Pkts,
      Fwd Seg Size Min, Active Mean, Active Std, Active Max, Active Min, Idle Mean, Idle Std, Idle Max, Idle Min,
      ICMP Code, ICMP Type, Total TCP Flow Time, Label, Attempted Category]

label:
  also: [Attempted Category]
  # An attempt showed no attack on the wire (no payload, or a closed port). The authors advise
  # counting it as benign and never as a class of its own, so no attack here ends in `*`.
  classes:
    Benign: [BENIGN, "* - Attempted"]
    DoS: [DoS GoldenEye, DoS Hulk, DoS Slowhttptest, DoS Slowloris]
    DDoS: [DDoS]
    Recon: [Portscan, Infiltration - Portscan]
    BruteForce: [FTP-Patator, SSH-Patator]
    Web: [Web Attack - Brute Force, Web Attack - SQL Injection, Web Attack - XSS]
    Botnet: [Botnet, Bot]
    Exploit: [Heartbleed]
    Infiltration: [Infiltration]

fields:
  id: {family: identifier}
  Timestamp: {family: identifier, about: "the flow's start, to the microsecond"}
  Src IP: {same_as: Source IP}
  Src Port: {same_as: Source Port}
  Dst IP: {same_as: Destination IP}
  Dst Port: {same_as: Destination Port}
  Protocol: {family: protocol, exact: protocol, values: {icmp: [1], tcp: [6], udp: [17], other: [0]}}
  ICMP Code: {family: header, missing: [-1], zero_fill: a detail of one ICMP message}
  ICMP Type: {family: header, missing: [-1], zero_fill: a detail of one ICMP message}
  Total TCP Flow Time: {family: temporal, unit: us, zero_fill: "the whole connection's age, across the cuts at 120 s; 0 unless TCP"}

  Total Length of Fwd Packet: {same_as: Total Length of Fwd Packets}
  Total Length of Bwd Packet: {same_as: Total Length of Bwd Packets}
  Fwd Segment Size Avg: {same_as: Fwd Packet Length Mean}
  Bwd Segment Size Avg: {same_as: Bwd Packet Length Mean}
  Packet Length Min: {same_as: Min Packet Length}
  Packet Length Max: {same_as: Max Packet Length}
  # The first packet is counted once.
  Packet Length Mean: {family: volume, exact: flow.payload.mean, unit: B}
  Packet Length Std: {family: volume, exact: flow.payload.std, unit: B, undefined: 0}
  Packet Length Variance: {family: volume, exact: flow.payload.variance, unit: B^2, undefined: 0}
  Average Packet Size: {same_as: Packet Length Mean}

  Total Fwd Packet: {same_as: Total Fwd Packets}
  Total Bwd packets: {same_as: Total Backward Packets}
  Fwd Act Data Pkts: {same_as: act_data_pkt_fwd}
  Down/Up Ratio: {family: count_rate, exact: flow.down_up_ratio, undefined: 0, about: keeps its fraction}

  # True counts, under the right names.
  FIN Flag Count: {family: header, exact: flow.fin.count}
  SYN Flag Count: {family: header, exact: flow.syn.count}
  RST Flag Count: {family: header, exact: flow.rst.count}
  PSH Flag Count: {family: header, exact: flow.psh.count}
  ACK Flag Count: {family: header, exact: flow.ack.count}
  URG Flag Count: {family: header, exact: flow.urg.count}
  CWR Flag Count: {family: header, exact: flow.cwr.count}
  ECE Flag Count: {family: header, exact: flow.ece.count}
  Fwd PSH Flags: {family: header, exact: fwd.psh.count}
  Bwd PSH Flags: {family: header, exact: bwd.psh.count}
  Fwd URG Flags: {family: header, exact: fwd.urg.count}
  Bwd URG Flags: {family: header, exact: bwd.urg.count}
  Fwd RST Flags: {family: header, exact: fwd.rst.count}
  Bwd RST Flags: {family: header, exact: bwd.rst.count}

  Fwd Header Length: {family: header, exact: fwd.header.sum, unit: B, about: "overflows past 32,767, in the longest flows"}
  Bwd Header Length: {family: header, exact: bwd.header.sum, unit: B, about: "overflows past 32,767, in the longest flows"}
  Fwd Seg Size Min: {family: header, exact: fwd.header.min, unit: B, undefined: 0}
  FWD Init Win Bytes: {family: header, exact: fwd.window.first, unit: B, undefined: 0}
  Bwd Init Win Bytes: {family: header, exact: bwd.window.last, unit: B, undefined: 0, about: every packet from the responder overwrites it}

  # No longer copies of the totals.
  Subflow Fwd Packets: {family: count_rate, zero_fill: &subflow "one direction's total over the packets of both, cut to a whole number"}
  Subflow Bwd Packets: {family: count_rate, zero_fill: *subflow}
  Subflow Fwd Bytes: {family: volume, zero_fill: *subflow}
  Subflow Bwd Bytes: {family: volume, zero_fill: *subflow}

  Fwd Bytes/Bulk Avg: {family: volume, unit: B, zero_fill: &bulk "a bulk, four or more data packets in a row one way, is CICFlowMeter's own notion"}
  Fwd Packet/Bulk Avg: {family: count_rate, zero_fill: *bulk}
  Fwd Bulk Rate Avg: {family: count_rate, unit: B/s, zero_fill: *bulk}
  Bwd Bytes/Bulk Avg: {family: volume, unit: B, zero_fill: *bulk}
  Bwd Packet/Bulk Avg: {family: count_rate, zero_fill: *bulk}
  Bwd Bulk Rate Avg: {family: count_rate, unit: B/s, zero_fill: *bulk}

derived:
  protocol: {zero_fill: "an absent window is written as 0, so it does not tell TCP from UDP"}
  connection.state: {zero_fill: counts of flags do not say in what order they came}

tests:
  - rows: [{Total Fwd Packet: 6, Total Bwd packets: 2, SYN Flag Count: 2, PSH Flag Count: 4, Down/Up Ratio: 0.25}]
    expect: [{flow.syn.count: 2, flow.syn.share: 0.25, flow.psh.share: 0.5, flow.down_up_ratio: 0.25}]
  - rows:  # a reset really advertises no window; UDP has none
      - {Protocol: 6, Total Bwd packets: 1, FWD Init Win Bytes: 2048, Bwd Init Win Bytes: 0}
      - {Protocol: 17, Total Bwd packets: 1, FWD Init Win Bytes: 0, Bwd Init Win Bytes: 0}
    expect: [{fwd.window.first: 2048, bwd.window.last: 0}, {fwd.window.first: null, bwd.window.last: null}]
