# These judgements are model-labelled from Suricata's description of EVE JSON.
nidsmap: 1
dataset: Suricata
about: The flow events in Suricata's eve.json.
credit: The Open Information Security Foundation.
get: "`suricata -r capture.pcap -l .` writes eve.json (https://suricata.io)"
row: flow

layouts:
  eve: {order: time, time: flow.start, optional: all, only: {event_type: [flow]}}

derived:
  flow.duration: {exact: flow.end - flow.start}
  flow.syn.count: {proxy: "coalesce(tcp.syn, 0)", why: &seen "whether one was seen, not how many"}
  flow.fin.count: {proxy: "coalesce(tcp.fin, 0)", why: *seen}
  flow.rst.count: {proxy: "coalesce(tcp.rst, 0)", why: *seen}
  flow.syn.first: {proxy: "coalesce(tcp.syn, 0)", why: "whether a SYN was seen, which nearly always comes first"}
  transaction.state:
    why: &flags inferred from the flags that were seen
    proxy: >-
      if(protocol != 'tcp', if(bwd.packets > 0, 'CON', 'INT'),
      if(coalesce(tcp.rst, 0), 'RST', if(coalesce(tcp.fin, 0), 'FIN', if(bwd.packets > 0, 'CON', 'REQ'))))
  connection.state:
    why: *flags
    proxy: >-
      if(protocol != 'tcp', if(bwd.packets > 0, 'SF', 'S0'),
      if(not coalesce(tcp.syn, 0), 'OTH', if(bwd.packets == 0, 'S0', if(tcp.tcp_flags_tc == '14', 'REJ',
      if(coalesce(tcp.fin, 0), 'SF', if(coalesce(tcp.rst, 0), 'RSTO', 'S1'))))))

fields:
  timestamp: {family: identifier, type: time, about: when the event was written}
  flow_id: {family: identifier}
  parent_id: {family: identifier}
  community_id: {family: identifier}
  event_type: {family: identifier}
  host: {family: identifier, about: the sensor's name}
  in_iface: {family: identifier}
  pcap_filename: {family: identifier}
  vlan: {family: identifier}
  ether.src_macs: {family: identifier}
  ether.dest_macs: {family: identifier}
  src_ip: {family: identifier, exact: src.address}
  src_port: {family: identifier, exact: src.port}
  dest_ip: {family: identifier, exact: dst.address}
  flow.start: {family: identifier, type: time, unit: s, resolution: 1e-6}
  flow.end: {family: identifier, type: time, unit: s, resolution: 1e-6}

  dest_port: {family: protocol, exact: dst.port}
  proto:
    family: protocol
    exact: protocol
    about: a number when the sensor has no name for it
    values: {tcp: [TCP, 6], udp: [UDP, 17], icmp: [ICMP, 1], icmpv6: [IPv6-ICMP, 58], igmp: [IGMP, 2], ospf: [OSPFIGP, 89],
      sctp: [SCTP, 132], gre: [GRE, 47]}
  ip_v: {family: protocol, exact: ip.version}
  app_proto:
    family: protocol
    exact: service
    values: {http: [http, http2], tls: [tls], dns: [dns], ftp: [ftp], ftp_data: [ftp-data], ssh: [ssh], telnet: [telnet],
      smtp: [smtp], pop3: [pop3], imap: [imap], ntp: [ntp], snmp: [snmp], dhcp: [dhcp], ldap: [ldap], irc: [irc],
      smb: [smb], mqtt: [mqtt], kerberos: [krb5], rdp: [rdp], sip: [sip], tftp: [tftp], other: [failed, unknown]}
  app_proto_ts: {family: protocol, type: category, zero_fill: &differs written only when it differs from app_proto}
  app_proto_tc: {family: protocol, type: category, zero_fill: *differs}
  app_proto_orig: {family: protocol, type: category, zero_fill: *differs}
  app_proto_expected: {family: protocol, type: category, zero_fill: *differs}
  flow.state: {family: protocol, type: category, zero_fill: Suricata's own states}
  tcp.state: {family: protocol, type: category, zero_fill: Suricata's own states}
  flow.reason: {family: identifier, about: "why the sensor ended the flow, such as its own shutdown"}
  flow.emergency: {family: identifier, about: whether the sensor was short of memory}
  flow.bypass: {family: identifier, about: how the sensor stopped inspecting the flow}

  flow.age: {family: temporal, proxy: flow.duration, unit: s, resolution: 1, why: the difference of two clocks cut to whole seconds}
  flow.pkts_toserver: {family: count_rate, exact: fwd.packets}
  flow.pkts_toclient: {family: count_rate, exact: bwd.packets}
  flow.bytes_toserver: {family: volume, exact: fwd.frame_bytes.sum, unit: B}
  flow.bytes_toclient: {family: volume, exact: bwd.frame_bytes.sum, unit: B}
  tcp.ts_max_regions: {family: error, zero_fill: &reassembly a detail of Suricata's stream reassembly}
  tcp.tc_max_regions: {family: error, zero_fill: *reassembly}
  tcp.ts_gap: {family: error, zero_fill: *reassembly}
  tcp.tc_gap: {family: error, zero_fill: *reassembly}

  icmp_type: {family: header, zero_fill: &icmp a detail of one ICMP message}
  icmp_code: {family: header, zero_fill: *icmp}
  response_icmp_type: {family: header, zero_fill: *icmp}
  response_icmp_code: {family: header, zero_fill: *icmp}
  tcp.tcp_flags: {family: header, type: category, zero_fill: &union "all flags seen, as two hexadecimal digits"}
  tcp.tcp_flags_ts: {family: header, type: category, zero_fill: *union}
  tcp.tcp_flags_tc: {family: header, type: category, zero_fill: *union}
  tcp.syn: {family: header, zero_fill: &mark "true if any packet had the flag, and otherwise left out"}
  tcp.fin: {family: header, zero_fill: *mark}
  tcp.rst: {family: header, zero_fill: *mark}
  tcp.psh: {family: header, zero_fill: *mark}
  tcp.ack: {family: header, zero_fill: *mark}
  tcp.urg: {family: header, zero_fill: *mark}
  tcp.ecn: {family: header, zero_fill: *mark}
  tcp.cwr: {family: header, zero_fill: *mark}

  flow.tx_cnt: {family: content, zero_fill: transactions of any application protocol}
  flow.alerted: {family: content, zero_fill: &rules depends on the sensor's rules, leaks: &verdict another detector's verdict}
  flow.action: {family: content, type: category, zero_fill: *rules, leaks: *verdict}
  metadata.flowbits: {family: content, type: text, zero_fill: *rules, leaks: *verdict}

tests:
  - rows:
      - {flow.start: "2024-03-01T10:00:00.250000+0100", flow.end: "2024-03-01T10:00:02.750000+0100", flow.age: 2,
         flow.pkts_toserver: 6, flow.pkts_toclient: 5, flow.bytes_toserver: 600}
    expect: [{flow.duration: 2.5, flow.iat.mean: 0.25, fwd.frame_bytes.mean: 100}]
  - rows:
      - {proto: TCP, flow.pkts_toclient: 1, tcp.tcp_flags_tc: 14, tcp.syn: true, tcp.fin: "", tcp.rst: true}
      - {proto: TCP, flow.pkts_toclient: 4, tcp.tcp_flags_tc: 1b, tcp.syn: true, tcp.fin: true, tcp.rst: ""}
      - {proto: UDP, flow.pkts_toclient: 0, tcp.tcp_flags_tc: "", tcp.syn: "", tcp.fin: "", tcp.rst: ""}
    expect:
      - {connection.state: REJ, transaction.state: RST}
      - {connection.state: SF, transaction.state: FIN}
      - {connection.state: S0, transaction.state: INT, flow.syn.count: 0}
