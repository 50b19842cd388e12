# These judgements are model-labelled from the publisher's documentation and CICFlowMeter's source.
nidsmap: 1
dataset: CICIDS2017
about: CICFlowMeter's flows from five days of a testbed network in July 2017.
credit: Iman Sharafaldin, Arash Habibi Lashkari and Ali A. Ghorbani, Canadian Institute for Cybersecurity, 2018.
get: https://www.unb.ca/cic/datasets/ids-2017.html (MachineLearningCSV.zip or GeneratedLabelledFlows.zip, unpacked)
row: flow

layouts:
  ml:  # MachineLearningCSV: 79 columns, with no clock to show whether a copy was shuffled
    order: arbitrary
    optional: [Fwd Header Length.1]
    columns: [Destination Port, Flow Duration, Total Fwd Packets, Total Backward Packets,
      Total Length of Fwd Packets, Total Length of Bwd Packets, Fwd Packet Length Max, Fwd Packet Length Min,
      Fwd Packet Length Mean, Fwd Packet Length Std, Bwd Packet Length Max, Bwd Packet Length Min,
      Bwd Packet Length Mean, Bwd Packet Length Std, Flow Bytes/s, Flow Packets/s, Flow IAT Mean, Flow IAT Std,
      Flow IAT Max, Flow IAT Min, Fwd IAT Total, Fwd IAT Mean, Fwd IAT Std, Fwd IAT Max, Fwd IAT Min,
      Bwd IAT Total, Bwd IAT Mean, Bwd IAT Std, Bwd IAT Max, Bwd IAT Min, Fwd PSH Flags, Bwd PSH Flags,
      Fwd URG Flags, Bwd URG Flags, Fwd Header Length, Bwd Header Length, Fwd Packets/s, Bwd Packets/s,
      Min Packet Length, Max Packet Length, Packet Length Mean, Packet Length Std, Packet Length Variance,
      FIN Flag Count, SYN Flag Count, RST Flag Count, PSH Flag Count, ACK Flag Count, URG Flag Count,
      CWE Flag Count, ECE Flag Count, Down/Up Ratio, Average Packet Size, Avg Fwd Segment Size,
      Avg Bwd Segment Size, Fwd Header Length.1, Fwd Avg Bytes/Bulk, Fwd Avg Packets/Bulk, Fwd Avg Bulk Rate,
      Bwd Avg Bytes/Bulk, Bwd Avg Packets/Bulk, Bwd Avg Bulk Rate, Subflow Fwd Packets, Subflow Fwd Bytes,
      Subflow Bwd Packets, Subflow Bwd Bytes, Init_Win_bytes_forward, Init_Win_bytes_backward, act_data_pkt_fwd,
      min_seg_size_forward, Active Mean, Active Std, Active Max, Active Min, Idle Mean, Idle Std, Idle Max,
      Idle Min, Label]
  flows:  # GeneratedLabelledFlows: 85 columns, whose clock cannot order them
    order: arbitrary
    optional: [Fwd Header Length.1]
    columns: [Flow ID, Source IP, Source Port, Destination IP, Destination Port, Protocol, Timestamp,
      Flow Duration, Total Fwd Packets, Total Backward Packets, Total Length of Fwd Packets,
      Total Length of Bwd Packets, Fwd Packet Length Max, Fwd Packet Length Min, Fwd Packet Length Mean,
      Fwd Packet Length Std, Bwd Packet Length Max, Bwd Packet Length Min, Bwd Packet Length Mean,
      Bwd Packet Length Std, Flow Bytes/s, Flow Packets/s, Flow IAT Mean, Flow IAT Std, Flow IAT Max,
      Flow IAT Min, Fwd IAT Total, Fwd IAT Mean, Fwd IAT Std, Fwd IAT Max, Fwd IAT Min, Bwd IAT Total,
      Bwd IAT Mean, Bwd IAT Std, Bwd IAT Max, Bwd IAT Min, Fwd PSH Flags, Bwd PSH Flags, Fwd URG Flags,
      Bwd URG Flags, Fwd Header Length, Bwd Header Length, Fwd Packets/s, Bwd Packets/s, Min Packet Length,
      Max Packet Length, Packet Length Mean, Packet Length Std, Packet Length Variance, FIN Flag Count,
      SYN Flag Count, RST Flag Count, PSH Flag Count, ACK Flag Count, URG Flag Count, CWE Flag Count,
      ECE Flag Count, Down/Up Ratio, Average Packet Size, Avg Fwd Segment Size, Avg Bwd Segment Size,
      Fwd Header Length.1, Fwd Avg Bytes/Bulk, Fwd Avg Packets/Bulk, Fwd Avg Bulk Rate, Bwd Avg Bytes/Bulk,
      Bwd Avg Packets/Bulk, Bwd Avg Bulk Rate, Subflow Fwd Packets, Subflow Fwd Bytes, Subflow Bwd Packets,
      Subflow Bwd Bytes, Init_Win_bytes_forward, Init_Win_bytes_backward, act_data_pkt_fwd, min_seg_size_forward,
      Active Mean, Active Std, Active Max, Active Min, Idle Mean, Idle Std, Idle Max, Idle Min, Label]

label:
  from: [Label]
  classes:
    Benign: [BENIGN]
    DoS: ["DoS*"]
    DDoS: [DDoS]
    Recon: [PortScan]
    BruteForce: [FTP-Patator, SSH-Patator]
    Web: ["Web Attack*"]  # the dash that follows comes in several encodings
    Botnet: [Bot]
    Exploit: [Heartbleed]
    Infiltration: [Infiltration]

fields:
  Flow ID: {family: identifier}
  Source IP: {family: identifier, exact: src.address}
  Source Port: {family: identifier, exact: src.port}
  Destination IP: {family: identifier, exact: dst.address}
  Timestamp: {family: identifier, about: "day first, on a 12-hour clock with no AM or PM, mostly in whole minutes"}
  Destination Port: {family: protocol, exact: dst.port}
  Protocol: {family: protocol, exact: protocol, values: {tcp: [6], udp: [17], other: [0]}}

  Flow Duration: {family: temporal, exact: flow.duration, unit: us, about: a flow is cut at 120 s; a few are negative}
  Flow IAT Mean: {family: temporal, exact: flow.iat.mean, unit: us, undefined: 0}
  Flow IAT Std: {family: temporal, exact: flow.iat.std, unit: us, undefined: 0}
  Flow IAT Max: {family: temporal, exact: flow.iat.max, unit: us, undefined: 0}
  Flow IAT Min: {family: temporal, exact: flow.iat.min, unit: us, undefined: 0}
  Fwd IAT Total: {family: temporal, exact: fwd.iat.sum, unit: us}
  Fwd IAT Mean: {family: temporal, exact: fwd.iat.mean, unit: us, undefined: 0}
  Fwd IAT Std: {family: temporal, exact: fwd.iat.std, unit: us, undefined: 0}
  Fwd IAT Max: {family: temporal, exact: fwd.iat.max, unit: us, undefined: 0}
  Fwd IAT Min: {family: temporal, exact: fwd.iat.min, unit: us, undefined: 0}
  Bwd IAT Total: {family: temporal, exact: bwd.iat.sum, unit: us}
  Bwd IAT Mean: {family: temporal, exact: bwd.iat.mean, unit: us, undefined: 0}
  Bwd IAT Std: {family: temporal, exact: bwd.iat.std, unit: us, undefined: 0}
  Bwd IAT Max: {family: temporal, exact: bwd.iat.max, unit: us, undefined: 0}
  Bwd IAT Min: {family: temporal, exact: bwd.iat.min, unit: us, undefined: 0}
  Active Mean: {family: temporal, exact: flow.active.mean, unit: us}
  Active Std: {family: temporal, exact: flow.active.std, unit: us}
  Active Max: {family: temporal, exact: flow.active.max, unit: us}
  Active Min: {family: temporal, exact: flow.active.min, unit: us}
  Idle Mean: {family: temporal, exact: flow.idle.mean, unit: us}
  Idle Std: {family: temporal, exact: flow.idle.std, unit: us}
  Idle Max: {family: temporal, exact: flow.idle.max, unit: us}
  Idle Min: {family: temporal, exact: flow.idle.min, unit: us}

  # Lengths are payload. Ethernet's padding counts too, so a bare ACK may hold 6 bytes.
  Total Length of Fwd Packets: {family: volume, exact: fwd.payload.sum, unit: B}
  Fwd Packet Length Max: {family: volume, exact: fwd.payload.max, unit: B, undefined: 0}
  Fwd Packet Length Min: {family: volume, exact: fwd.payload.min, unit: B, undefined: 0}
  Fwd Packet Length Mean: {family: volume, exact: fwd.payload.mean, unit: B, undefined: 0}
  Fwd Packet Length Std: {family: volume, exact: fwd.payload.std, unit: B, undefined: 0}
  Avg Fwd Segment Size: {same_as: Fwd Packet Length Mean}
  Subflow Fwd Bytes: {same_as: Total Length of Fwd Packets, about: no flow is split}
  Total Length of Bwd Packets: {family: volume, exact: bwd.payload.sum, unit: B}
  Bwd Packet Length Max: {family: volume, exact: bwd.payload.max, unit: B, undefined: 0}
  Bwd Packet Length Min: {family: volume, exact: bwd.payload.min, unit: B, undefined: 0}
  Bwd Packet Length Mean: {family: volume, exact: bwd.payload.mean, unit: B, undefined: 0}
  Bwd Packet Length Std: {family: volume, exact: bwd.payload.std, unit: B, undefined: 0}
  Avg Bwd Segment Size: {same_as: Bwd Packet Length Mean}
  Subflow Bwd Bytes: {same_as: Total Length of Bwd Packets, about: no flow is split}
  Min Packet Length: {family: volume, exact: flow.payload.min, unit: B}
  Max Packet Length: {family: volume, exact: flow.payload.max, unit: B}
  Packet Length Mean: {family: volume, proxy: flow.payload.mean, unit: B, why: counts the first packet twice}
  Packet Length Std: {family: volume, proxy: flow.payload.std, unit: B, undefined: 0, why: counts the first packet twice}
  Packet Length Variance: {family: volume, proxy: flow.payload.variance, unit: B^2, undefined: 0, why: counts the first packet twice}
  Average Packet Size: {family: volume, proxy: flow.payload.mean, unit: B, why: counts the first packet twice in the sum but once in the count}

  Total Fwd Packets: {family: count_rate, exact: fwd.packets}
  Total Backward Packets: {family: count_rate, exact: bwd.packets}
  Subflow Fwd Packets: {same_as: Total Fwd Packets, about: no flow is split}
  Subflow Bwd Packets: {same_as: Total Backward Packets, about: no flow is split}
  act_data_pkt_fwd: {family: count_rate, proxy: fwd.data_packets, why: never counts the first packet}
  Flow Bytes/s: {family: count_rate, exact: flow.payload.rate, unit: B/s, about: Infinity or NaN when the duration is 0}
  Flow Packets/s: {family: count_rate, exact: flow.packets.rate, unit: packet/s, about: Infinity when the duration is 0}
  Fwd Packets/s: {family: count_rate, exact: fwd.packets.rate, unit: packet/s, undefined: 0}
  Bwd Packets/s: {family: count_rate, exact: bwd.packets.rate, unit: packet/s, undefined: 0}
  Down/Up Ratio: {family: count_rate, exact: flow.down_up_ratio, resolution: 1, undefined: 0, about: an integer division}

  # The flag "counts" are the first packet's flags, written in the order of a Java HashMap
  # (RST, PSH, ECE, SYN, ACK, FIN, URG, CWR) under names in another. Only ACK lines up.
  FIN Flag Count: {family: header, exact: flow.rst.first}
  SYN Flag Count: {family: header, exact: flow.psh.first}
  RST Flag Count: {family: header, exact: flow.ece.first}
  PSH Flag Count: {family: header, exact: flow.syn.first}
  ACK Flag Count: {family: header, exact: flow.ack.first}
  URG Flag Count: {family: header, exact: flow.fin.first}
  CWE Flag Count: {family: header, exact: flow.urg.first}
  ECE Flag Count: {family: header, exact: flow.cwr.first}
  Fwd PSH Flags: {same_as: SYN Flag Count, about: set from the first packet alone}
  Fwd URG Flags: {same_as: CWE Flag Count, about: set from the first packet alone}
  Bwd PSH Flags: {family: header, zero_fill: always 0 as published}
  Bwd URG Flags: {family: header, zero_fill: always 0 as published}

  Fwd Header Length: {family: header, proxy: fwd.header.sum, unit: B, why: "UDP packets get a TCP header's length, and some sums are negative"}
  Fwd Header Length.1: {same_as: Fwd Header Length}
  Bwd Header Length: {family: header, proxy: bwd.header.sum, unit: B, why: "UDP packets get a TCP header's length, and some sums are negative"}
  min_seg_size_forward: {family: header, proxy: fwd.header.min, unit: B, undefined: 0, why: UDP packets get a TCP header's length}
  Init_Win_bytes_forward: {family: header, exact: fwd.window.first, unit: B, missing: [-1]}
  Init_Win_bytes_backward: {family: header, exact: bwd.window.last, unit: B, missing: [-1], about: every packet from the responder overwrites it}

  Fwd Avg Bytes/Bulk: {family: volume, zero_fill: always 0 as published}
  Fwd Avg Packets/Bulk: {family: count_rate, zero_fill: always 0 as published}
  Fwd Avg Bulk Rate: {family: count_rate, zero_fill: always 0 as published}
  Bwd Avg Bytes/Bulk: {family: volume, zero_fill: always 0 as published}
  Bwd Avg Packets/Bulk: {family: count_rate, zero_fill: always 0 as published}
  Bwd Avg Bulk Rate: {family: count_rate, zero_fill: always 0 as published}

derived:
  protocol:
    proxy: if(present(Init_Win_bytes_forward), 'tcp', 'udp')
    why: only TCP has a window, and nearly every other flow is UDP
  connection.state: {zero_fill: "only the first packet's flags are kept, and flows are cut at the first FIN"}

tests:
  - rows: [{Flow Duration: 2500000, Total Fwd Packets: 4, Total Backward Packets: 2, Fwd IAT Mean: 750000}]
    expect: [{flow.duration: 2.5, fwd.iat.mean: 0.75, flow.packets: 6, flow.gaps.rate: 2}]
  - rows:
      - {Total Fwd Packets: 3, Total Backward Packets: 1, Total Length of Fwd Packets: 90, Total Length of Bwd Packets: 310, Packet Length Mean: 86}
    expect: [{flow.payload.sum: 400, flow.payload.mean: 100}]
  - rows: [{PSH Flag Count: 1, SYN Flag Count: 0, URG Flag Count: 0, FIN Flag Count: 0}]
    expect: [{flow.syn.first: 1, flow.psh.first: 0, flow.fin.first: 0, flow.rst.first: 0}]
  - rows: [{Destination Port: 443, Init_Win_bytes_forward: 4096}, {Destination Port: 53, Init_Win_bytes_forward: -1}]
    expect: [{protocol: tcp, service: tls, fwd.window.first: 4096}, {protocol: udp, service: dns, fwd.window.first: null}]
