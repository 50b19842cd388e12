# These judgements are model-labelled from the publisher's documentation.
nidsmap: 1
dataset: UNSW-NB15
about: Argus and Bro records of traffic generated with IXIA PerfectStorm in 2015, with nine kinds of attack.
credit: Nour Moustafa and Jill Slay, UNSW Canberra, 2015.
get: https://research.unsw.edu.au/projects/unsw-nb15-dataset (UNSW_NB15_training-set.csv and UNSW_NB15_testing-set.csv, or UNSW-NB15_1.csv to _4.csv)
row: flow

layouts:
  partition:
    order: arbitrary  # published in blocks of one label
    optional: [id]
    columns: [id, dur, proto, service, state, spkts, dpkts, sbytes, dbytes, rate, sttl, dttl, sload, dload,
      sloss, dloss, sinpkt, dinpkt, sjit, djit, swin, stcpb, dtcpb, dwin, tcprtt, synack, ackdat, smean, dmean,
      trans_depth, response_body_len, ct_srv_src, ct_state_ttl, ct_dst_ltm, ct_src_dport_ltm, ct_dst_sport_ltm,
      ct_dst_src_ltm, is_ftp_login, ct_ftp_cmd, ct_flw_http_mthd, ct_src_ltm, ct_srv_dst, is_sm_ips_ports,
      attack_cat, label]
  raw:
    order: time
    time: Ltime
    header: optional
    columns: [srcip, sport, dstip, dsport, proto, state, dur, sbytes, dbytes, sttl, dttl, sloss, dloss, service,
      Sload, Dload, Spkts, Dpkts, swin, dwin, stcpb, dtcpb, smeansz, dmeansz, trans_depth, res_bdy_len, Sjit, Djit,
      Stime, Ltime, Sintpkt, Dintpkt, tcprtt, synack, ackdat, is_sm_ips_ports, ct_state_ttl, ct_flw_http_mthd,
      is_ftp_login, ct_ftp_cmd, ct_srv_src, ct_srv_dst, ct_dst_ltm, ct_src_ltm, ct_src_dport_ltm,
      ct_dst_sport_ltm, ct_dst_src_ltm, attack_cat, Label]

label:
  from: [attack_cat]
  also: [label]
  classes:
    Benign: [Normal, ""]  # the raw files leave it empty
    DoS: [DoS]
    Recon: [Reconnaissance, Analysis]
    Backdoor: [Backdoor, Backdoors]
    Exploit: [Exploits, Shellcode]
    Fuzzing: [Fuzzers]
    Malware: [Worms]
    Attack: [Generic]

fields:
  id: {family: identifier, about: "the row's number, which gives the label away"}
  srcip: {family: identifier, exact: src.address}
  sport: {family: identifier, exact: src.port, missing: ["-"], about: hexadecimal for ICMP}
  dstip: {family: identifier, exact: dst.address}
  Stime: {family: identifier, type: time, unit: s, resolution: 1}
  Ltime: {family: identifier, type: time, unit: s, resolution: 1}

  dsport: {family: protocol, exact: dst.port, missing: ["-"]}
  proto:
    family: protocol
    exact: protocol
    about: some 120 rarer protocols become `other`
    values: {tcp: [tcp], udp: [udp, rtp], icmp: [icmp], igmp: [igmp], arp: [arp], ospf: [ospf], sctp: [sctp], gre: [gre]}
  service:
    family: protocol
    exact: service
    values: {http: [http], tls: [ssl], dns: [dns], ftp: [ftp], ftp_data: [ftp-data], ssh: [ssh], smtp: [smtp],
      pop3: [pop3], snmp: [snmp], dhcp: [dhcp], irc: [irc], radius: [radius], other: ["-"]}
  state: {family: protocol, exact: transaction.state}

  dur: {family: temporal, exact: flow.duration, unit: s}
  sinpkt: {family: temporal, exact: fwd.iat.mean, unit: ms, undefined: 0, aliases: [Sintpkt], about: a lone ARP packet holds the gap since the previous record}
  dinpkt: {family: temporal, exact: bwd.iat.mean, unit: ms, undefined: 0, aliases: [Dintpkt]}
  sjit: {family: temporal, proxy: fwd.iat.std, unit: ms, undefined: 0, why: "Argus's jitter is often 60 times the mean gap, more than a deviation could be"}
  djit: {family: temporal, proxy: bwd.iat.std, unit: ms, undefined: 0, why: "Argus's jitter, which is not the deviation of the gaps"}
  tcprtt: {family: temporal, exact: handshake.duration, unit: s, undefined: 0}
  synack: {family: temporal, exact: handshake.synack, unit: s, undefined: 0}
  ackdat: {family: temporal, exact: handshake.ack, unit: s, undefined: 0}

  # Sizes count from the IP header: SYN packets average 45 bytes, less than an Ethernet frame could hold.
  sbytes: {family: volume, exact: fwd.ip_bytes.sum, unit: B}
  dbytes: {family: volume, exact: bwd.ip_bytes.sum, unit: B}
  smean: {family: volume, exact: fwd.ip_bytes.mean, unit: B, undefined: 0, aliases: [smeansz], about: rounded to the nearest byte}
  dmean: {family: volume, exact: bwd.ip_bytes.mean, unit: B, undefined: 0, aliases: [dmeansz], about: rounded to the nearest byte}

  # Argus takes rates over n - 1 of n packets.
  spkts: {family: count_rate, exact: fwd.packets}
  dpkts: {family: count_rate, exact: bwd.packets}
  rate: {family: count_rate, exact: flow.gaps.rate, unit: packet/s, undefined: 0}
  sload: {family: count_rate, exact: fwd.ip_bytes.load, unit: bit/s, undefined: 0}
  dload: {family: count_rate, exact: bwd.ip_bytes.load, unit: bit/s, undefined: 0}

  sloss: {family: error, exact: fwd.retransmissions}
  dloss: {family: error, exact: bwd.retransmissions}

  sttl: {family: header, exact: fwd.ttl, undefined: 0, leaks: "the testbed's hosts sit at fixed hop counts: 31 is always benign"}
  dttl: {family: header, exact: bwd.ttl, undefined: 0, leaks: the testbed's hosts sit at fixed hop counts}
  swin: {family: header, zero_fill: "nearly always 0 or 255, so it is no TCP window"}
  dwin: {family: header, zero_fill: "nearly always 0 or 255, so it is no TCP window"}
  stcpb: {family: header, zero_fill: a random initial sequence number}
  dtcpb: {family: header, zero_fill: a random initial sequence number}
  ct_state_ttl: {family: header, zero_fill: a code for the state and this testbed's TTL ranges, leaks: made from sttl and dttl}

  trans_depth: {family: content, exact: http.transactions}
  response_body_len: {family: content, exact: http.response_body, unit: B, aliases: [res_bdy_len]}
  is_ftp_login: {family: content, zero_fill: needs the FTP session's text}
  ct_ftp_cmd: {family: content, zero_fill: needs the FTP session's text}
  ct_flw_http_mthd: {family: content, zero_fill: "counts flows with an HTTP method, over no stated window"}

  # All are documented as counts among 100 connections. In the raw rows, the `_ltm` columns
  # mostly equal the count of flows with the same `Ltime`, which is a window of one second.
  is_sm_ips_ports: {family: host, exact: flow.land, about: nearly all are ARP}
  ct_dst_ltm: {family: host, proxy: dst_host.connections, why: "flows that end in the same second, not the last 2 s"}
  ct_src_ltm: {family: host, proxy: src_host.connections, why: "flows that end in the same second, not the last 2 s"}
  ct_dst_src_ltm: {family: host, proxy: host_pair.connections, why: "flows that end in the same second, not the last 2 s"}
  ct_src_dport_ltm: {family: host, proxy: src_dport.connections, why: "flows that end in the same second, not the last 2 s"}
  ct_dst_sport_ltm: {family: host, proxy: dst_sport.connections, why: "flows that end in the same second, not the last 2 s"}
  ct_srv_src: {family: host, proxy: src_service.last100.connections, why: "nearer a fixed block of 100 flows than the last 100"}
  ct_srv_dst: {family: host, proxy: dst_service.last100.connections, why: "nearer a fixed block of 100 flows than the last 100"}

tests:
  - rows: [{spkts: 5, sinpkt: 250}]
    expect: [{fwd.iat.mean: 0.25, fwd.iat.sum: 1}]
  - rows: [{dur: 2, spkts: 4, dpkts: 6, sbytes: 400, dbytes: 1600, rate: 4.5, sload: 1200}]
    expect: [{flow.packets.rate: 5, flow.gaps.rate: 4.5, fwd.ip_bytes.load: 150, fwd.ip_bytes.rate: 200, flow.ip_bytes.mean: 200}]
  - rows:
      - {proto: tcp, state: REQ, spkts: 2}
      - {proto: tcp, state: RST, spkts: 1}
      - {proto: udp, state: INT, spkts: 2}
    expect: [{connection.state: S0}, {connection.state: REJ}, {connection.state: SF}]
  - layout: raw
    rows:
      - {Ltime: 100, dstip: 192.0.2.1, service: http}
      - {Ltime: 101, dstip: 192.0.2.1, service: dns}
      - {Ltime: 101, dstip: 192.0.2.2, service: dns}
      - {Ltime: 104, dstip: 192.0.2.1, service: http}
    expect:
      - {dst_host.connections: 1}
      - {dst_host.connections: 2, dst_host.same_service.share: 0.5}
      - {dst_host.connections: 1, service.connections: 2}
      - {dst_host.connections: 1, dst_host.last100.connections: 3}
