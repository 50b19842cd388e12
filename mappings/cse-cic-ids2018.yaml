# These judgements are model-labelled from the publisher's documentation and CICFlowMeter's source.
nidsmap: 1
dataset: CSE-CIC-IDS2018
extends: CICIDS2017
about: CICFlowMeter's flows from ten days of a simulated company network on AWS, in February and March 2018.
credit: The Communications Security Establishment and the Canadian Institute for Cybersecurity, 2018.
get: https://www.unb.ca/cic/datasets/ids-2018.html (the folder "Processed Traffic Data for ML Algorithms")

layouts:
  ml:  # 80 columns, or 79 in copies that drop the clock
    order: arbitrary
    optional: [Timestamp]
    columns: [Dst Port, Protocol, Timestamp, Flow Duration, Tot Fwd Pkts, Tot Bwd Pkts, TotLen Fwd Pkts,
      TotLen Bwd Pkts, Fwd Pkt Len Max, Fwd Pkt Len Min, Fwd Pkt Len Mean, Fwd Pkt Len Std, Bwd Pkt Len Max,
      Bwd Pkt Len Min, Bwd Pkt Len Mean, Bwd Pkt Len Std, Flow Byts/s, Flow Pkts/s, Flow IAT Mean, Flow IAT Std,
      Flow IAT Max, Flow IAT Min, Fwd IAT Tot, Fwd IAT Mean, Fwd IAT Std, Fwd IAT Max, Fwd IAT Min, Bwd IAT Tot,
      Bwd IAT Mean, Bwd IAT Std, Bwd IAT Max, Bwd IAT Min, Fwd PSH Flags, Bwd PSH Flags, Fwd URG Flags,
      Bwd URG Flags, Fwd Header Len, Bwd Header Len, Fwd Pkts/s, Bwd Pkts/s, Pkt Len Min, Pkt Len Max, Pkt Len Mean,
      Pkt Len Std, Pkt Len Var, FIN Flag Cnt, SYN Flag Cnt, RST Flag Cnt, PSH Flag Cnt, ACK Flag Cnt, URG Flag Cnt,
      CWE Flag Count, ECE Flag Cnt, Down/Up Ratio, Pkt Size Avg, Fwd Seg Size Avg, Bwd Seg Size Avg, Fwd Byts/b Avg,
      Fwd Pkts/b Avg, Fwd Blk Rate Avg, Bwd Byts/b Avg, Bwd Pkts/b Avg, Bwd Blk Rate Avg, Subflow Fwd Pkts,
      Subflow Fwd Byts, Subflow Bwd Pkts, Subflow Bwd Byts, Init Fwd Win Byts, Init Bwd Win Byts, Fwd Act Data Pkts,
      Fwd Seg Size Min, Active Mean, Active Std, Active Max, Active Min, Idle Mean, Idle Std, Idle Max, Idle Min,
      Label]
  flows:  # the file for 20 February: 84 columns
    order: arbitrary
    columns: [Flow ID, Src IP, Src Port, Dst IP, Dst Port, Protocol, Timestamp, Flow Duration, Tot Fwd Pkts,
      Tot Bwd Pkts, TotLen Fwd Pkts, TotLen Bwd Pkts, Fwd Pkt Len Max, Fwd Pkt Len Min, Fwd Pkt Len Mean,
      Fwd Pkt Len Std, Bwd Pkt Len Max, Bwd Pkt Len Min, Bwd Pkt Len Mean, Bwd Pkt Len Std, Flow Byts/s,
      Flow Pkts/s, Flow IAT Mean, Flow IAT Std, Flow IAT Max, Flow IAT Min, Fwd IAT Tot, Fwd IAT Mean, Fwd IAT Std,
      Fwd IAT Max, Fwd IAT Min, Bwd IAT Tot, Bwd IAT Mean, Bwd IAT Std, Bwd IAT Max, Bwd IAT Min, Fwd PSH Flags,
      Bwd PSH Flags, Fwd URG Flags, Bwd URG Flags, Fwd Header Len, Bwd Header Len, Fwd Pkts/s, Bwd Pkts/s,
      Pkt Len Min, Pkt Len Max, Pkt Len Mean, Pkt Len Std, Pkt Len Var, FIN Flag Cnt, SYN Flag Cnt, RST Flag Cnt,
      PSH Flag Cnt, ACK Flag Cnt, URG Flag Cnt, CWE Flag Count, ECE Flag Cnt, Down/Up Ratio, Pkt Size Avg,
      Fwd Seg Size Avg, Bwd Seg Size Avg, Fwd Byts/b Avg, Fwd Pkts/b Avg, Fwd Blk Rate Avg, Bwd Byts/b Avg,
      Bwd Pkts/b Avg, Bwd Blk Rate Avg, Subflow Fwd Pkts, Subflow Fwd Byts, Subflow Bwd Pkts, Subflow Bwd Byts,
      Init Fwd Win Byts, Init Bwd Win Byts, Fwd Act Data Pkts, Fwd Seg Size Min, Active Mean, Active Std,
      Active Max, Active Min, Idle Mean, Idle Std, Idle Max, Idle Min, Label]

label:
  classes:
    Benign: [Benign]
    DoS: ["DoS attacks*"]
    DDoS: ["DDoS attack*"]
    BruteForce: [FTP-BruteForce, SSH-Bruteforce]
    Web: [Brute Force -Web, Brute Force -XSS, SQL Injection]
    Botnet: [Bot]
    Infiltration: [Infilteration, Infiltration]

# Most columns are CICIDS2017's under shorter names, with the same faults.
fields:
  Timestamp: {family: identifier, about: "day first, on a 12-hour clock with no AM or PM"}
  Src IP: {same_as: Source IP}
  Src Port: {same_as: Source Port}
  Dst IP: {same_as: Destination IP}
  Dst Port: {same_as: Destination Port}

  Fwd IAT Tot: {same_as: Fwd IAT Total}
  Bwd IAT Tot: {same_as: Bwd IAT Total}

  TotLen Fwd Pkts: {same_as: Total Length of Fwd Packets}
  TotLen Bwd Pkts: {same_as: Total Length of Bwd Packets}
  Fwd Pkt Len Max: {same_as: Fwd Packet Length Max}
  Fwd Pkt Len Min: {same_as: Fwd Packet Length Min}
  Fwd Pkt Len Mean: {same_as: Fwd Packet Length Mean}
  Fwd Pkt Len Std: {same_as: Fwd Packet Length Std}
  Bwd Pkt Len Max: {same_as: Bwd Packet Length Max}
  Bwd Pkt Len Min: {same_as: Bwd Packet Length Min}
  Bwd Pkt Len Mean: {same_as: Bwd Packet Length Mean}
  Bwd Pkt Len Std: {same_as: Bwd Packet Length Std}
  Fwd Seg Size Avg: {same_as: Avg Fwd Segment Size}
  Bwd Seg Size Avg: {same_as: Avg Bwd Segment Size}
  Subflow Fwd Byts: {same_as: Subflow Fwd Bytes}
  Subflow Bwd Byts: {same_as: Subflow Bwd Bytes}
  Pkt Len Min: {same_as: Min Packet Length}
  Pkt Len Max: {same_as: Max Packet Length}
  Pkt Len Mean: {same_as: Packet Length Mean}
  Pkt Len Std: {same_as: Packet Length Std}
  Pkt Len Var: {same_as: Packet Length Variance}
  Pkt Size Avg: {same_as: Average Packet Size}

  Tot Fwd Pkts: {same_as: Total Fwd Packets}
  Tot Bwd Pkts: {same_as: Total Backward Packets}
  Subflow Fwd Pkts: {same_as: Subflow Fwd Packets}
  Subflow Bwd Pkts: {same_as: Subflow Bwd Packets}
  Fwd Act Data Pkts: {same_as: act_data_pkt_fwd}
  Fwd Pkts/s: {same_as: Fwd Packets/s}
  Bwd Pkts/s: {same_as: Bwd Packets/s}
  Flow Byts/s: {family: count_rate, exact: flow.payload.rate, unit: B/s, missing: [-1], about: "Infinity or NaN when the duration is 0, which some copies write as -1"}
  Flow Pkts/s: {family: count_rate, exact: flow.packets.rate, unit: packet/s, missing: [-1], about: "Infinity when the duration is 0, which some copies write as -1"}

  # Still the first packet's flags, under the wrong names.
  FIN Flag Cnt: {same_as: FIN Flag Count}
  SYN Flag Cnt: {same_as: SYN Flag Count}
  RST Flag Cnt: {same_as: RST Flag Count}
  PSH Flag Cnt: {same_as: PSH Flag Count}
  ACK Flag Cnt: {same_as: ACK Flag Count}
  URG Flag Cnt: {same_as: URG Flag Count}
  ECE Flag Cnt: {same_as: ECE Flag Count}

  # Unlike CICIDS2017's, a UDP header counts as 8 bytes.
  Fwd Header Len: {family: header, exact: fwd.header.sum, unit: B}
  Bwd Header Len: {family: header, exact: bwd.header.sum, unit: B}
  Fwd Seg Size Min: {family: header, exact: fwd.header.min, unit: B, undefined: 0}
  Init Fwd Win Byts: {same_as: Init_Win_bytes_forward}
  Init Bwd Win Byts: {same_as: Init_Win_bytes_backward}

  Fwd Byts/b Avg: {same_as: Fwd Avg Bytes/Bulk}
  Fwd Pkts/b Avg: {same_as: Fwd Avg Packets/Bulk}
  Fwd Blk Rate Avg: {same_as: Fwd Avg Bulk Rate}
  Bwd Byts/b Avg: {same_as: Bwd Avg Bytes/Bulk}
  Bwd Pkts/b Avg: {same_as: Bwd Avg Packets/Bulk}
  Bwd Blk Rate Avg: {same_as: Bwd Avg Bulk Rate}

derived:
  protocol:
    proxy: if(present(`Init Fwd Win Byts`), 'tcp', 'udp')
    why: only TCP has a window, and nearly every other flow is UDP

tests:
  - rows: [{Flow Duration: 500000, Tot Fwd Pkts: 3, Tot Bwd Pkts: 1, TotLen Fwd Pkts: 150, TotLen Bwd Pkts: 50}]
    expect: [{flow.duration: 0.5, flow.packets.rate: 8, flow.payload.mean: 50}]
  - rows: [{Protocol: 17, Tot Fwd Pkts: 2, Tot Bwd Pkts: 1, Fwd Header Len: 16, Bwd Header Len: 8, Init Fwd Win Byts: -1}]
    expect: [{protocol: udp, flow.header.mean: 8, fwd.window.first: null}]
  - rows: [{PSH Flag Cnt: 1, SYN Flag Cnt: 0, RST Flag Cnt: 1, Flow Byts/s: -1}]
    expect: [{flow.syn.first: 1, flow.psh.first: 0, flow.ece.first: 1, flow.payload.rate: null}]
