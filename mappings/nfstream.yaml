# These judgements are model-labelled from NFStream's source, and checked against other sensors on one capture.
nidsmap: 1
dataset: NFStream
about: Flows from NFStream's `to_csv`, with or without its statistical, early-packet and nDPI columns.
credit: Zied Aouini and Adrian Pekar, 2022.
get: "`NFStreamer(source='capture.pcap', statistical_analysis=True).to_csv()` (https://www.nfstream.org)"
row: flow

layouts:
  csv: {order: time, time: bidirectional_first_seen_ms, optional: all}

derived:
  service:
    why: nDPI names the application, and guesses when it cannot tell
    proxy: >-
      if(contains(application_name, 'MDNS') or contains(application_name, 'DTLS'), 'other',
      if(contains(application_name, 'TLS'), 'tls', if(contains(application_name, 'DNS'), 'dns',
      if(contains(application_name, 'HTTP'), 'http', if(application_name == 'SSH', 'ssh',
      if(application_name == 'FTP_CONTROL', 'ftp', if(application_name == 'FTP_DATA', 'ftp_data',
      if(application_name == 'Telnet', 'telnet', if(application_name == 'SMTP', 'smtp',
      if(application_name == 'POP3', 'pop3', if(application_name == 'IMAP', 'imap',
      if(application_name == 'NTP', 'ntp', if(application_name == 'SNMP', 'snmp',
      if(application_name == 'DHCP', 'dhcp', if(application_name == 'IRC', 'irc',
      if(application_name == 'MQTT', 'mqtt', if(application_name == 'SSDP', 'ssdp', 'other')))))))))))))))))
  # The refusal after each proxy keeps the vocabulary from calling the same rate aggregated.
  fwd.packets.rate:
    - {proxy: fwd.packets / flow.duration, why: &clock a millisecond clock distorts the rates of short flows}
    - &untimed {zero_fill: needs the counts and the duration}
  bwd.packets.rate: [{proxy: bwd.packets / flow.duration, why: *clock}, *untimed]
  flow.packets.rate: [{proxy: flow.packets / flow.duration, why: *clock}, *untimed]
  flow.gaps.rate: [{proxy: (flow.packets - 1) / flow.duration, why: *clock}, *untimed]
  fwd.frame_bytes.rate: [{proxy: fwd.frame_bytes.sum / flow.duration, why: *clock}, *untimed]
  bwd.frame_bytes.rate: [{proxy: bwd.frame_bytes.sum / flow.duration, why: *clock}, *untimed]
  flow.frame_bytes.rate: [{proxy: flow.frame_bytes.sum / flow.duration, why: *clock}, *untimed]
  fwd.frame_bytes.load: [{proxy: "if(fwd.packets > 0, fwd.frame_bytes.sum * (fwd.packets - 1) / fwd.packets, 0) / flow.duration", why: *clock}, *untimed]
  bwd.frame_bytes.load: [{proxy: "if(bwd.packets > 0, bwd.frame_bytes.sum * (bwd.packets - 1) / bwd.packets, 0) / flow.duration", why: *clock}, *untimed]

fields:
  id: {family: identifier}
  expiration_id: {family: identifier, about: which time-out ended the flow}
  src_ip: {family: identifier, exact: src.address}
  src_mac: {family: identifier}
  src_oui: {family: identifier}
  src_port: {family: identifier, exact: src.port}
  dst_ip: {family: identifier, exact: dst.address}
  dst_mac: {family: identifier}
  dst_oui: {family: identifier}
  dst_port: {family: protocol, exact: dst.port, about: 0 for a protocol without ports}
  protocol: {family: protocol, exact: protocol, values: {icmp: [1], igmp: [2], tcp: [6], udp: [17], gre: [47], icmpv6: [58], ospf: [89], sctp: [132]}}
  ip_version: {family: protocol, exact: ip.version}
  vlan_id: {family: identifier}
  tunnel_id: {family: identifier}

  # Durations and gaps are differences of a millisecond clock: up to 1 ms out either way, not cut down.
  # Sizes are of whole frames, under the default accounting_mode of 0.
  bidirectional_first_seen_ms: {family: identifier, type: time, unit: ms, resolution: 1}
  bidirectional_last_seen_ms: {family: identifier, type: time, unit: ms, resolution: 1}
  bidirectional_duration_ms: {family: temporal, exact: flow.duration, unit: ms}
  bidirectional_packets: {family: count_rate, exact: flow.packets}
  bidirectional_bytes: {family: volume, exact: flow.frame_bytes.sum, unit: B}
  src2dst_first_seen_ms: {family: identifier, type: time, unit: ms, resolution: 1}
  src2dst_last_seen_ms: {family: identifier, type: time, unit: ms, resolution: 1}
  src2dst_duration_ms: {family: temporal, exact: fwd.iat.sum, unit: ms}
  src2dst_packets: {family: count_rate, exact: fwd.packets}
  src2dst_bytes: {family: volume, exact: fwd.frame_bytes.sum, unit: B}
  dst2src_first_seen_ms: {family: identifier, type: time, unit: ms, resolution: 1, missing: [0]}
  dst2src_last_seen_ms: {family: identifier, type: time, unit: ms, resolution: 1, missing: [0]}
  dst2src_duration_ms: {family: temporal, exact: bwd.iat.sum, unit: ms}
  dst2src_packets: {family: count_rate, exact: bwd.packets}
  dst2src_bytes: {family: volume, exact: bwd.frame_bytes.sum, unit: B}

  # With statistical_analysis. Deviations divide by n - 1.
  bidirectional_min_ps: {family: volume, exact: flow.frame_bytes.min, unit: B, undefined: 0}
  bidirectional_mean_ps: {family: volume, exact: flow.frame_bytes.mean, unit: B, undefined: 0}
  bidirectional_stddev_ps: {family: volume, exact: flow.frame_bytes.std, unit: B, undefined: 0}
  bidirectional_max_ps: {family: volume, exact: flow.frame_bytes.max, unit: B, undefined: 0}
  src2dst_min_ps: {family: volume, exact: fwd.frame_bytes.min, unit: B, undefined: 0}
  src2dst_mean_ps: {family: volume, exact: fwd.frame_bytes.mean, unit: B, undefined: 0}
  src2dst_stddev_ps: {family: volume, exact: fwd.frame_bytes.std, unit: B, undefined: 0}
  src2dst_max_ps: {family: volume, exact: fwd.frame_bytes.max, unit: B, undefined: 0}
  dst2src_min_ps: {family: volume, exact: bwd.frame_bytes.min, unit: B, undefined: 0}
  dst2src_mean_ps: {family: volume, exact: bwd.frame_bytes.mean, unit: B, undefined: 0}
  dst2src_stddev_ps: {family: volume, exact: bwd.frame_bytes.std, unit: B, undefined: 0}
  dst2src_max_ps: {family: volume, exact: bwd.frame_bytes.max, unit: B, undefined: 0}
  bidirectional_min_piat_ms: {family: temporal, exact: flow.iat.min, unit: ms, undefined: 0}
  bidirectional_mean_piat_ms: {family: temporal, exact: flow.iat.mean, unit: ms, undefined: 0}
  bidirectional_stddev_piat_ms: {family: temporal, exact: flow.iat.std, unit: ms, undefined: 0}
  bidirectional_max_piat_ms: {family: temporal, exact: flow.iat.max, unit: ms, undefined: 0}
  src2dst_min_piat_ms: {family: temporal, exact: fwd.iat.min, unit: ms, undefined: 0}
  src2dst_mean_piat_ms: {family: temporal, exact: fwd.iat.mean, unit: ms, undefined: 0}
  src2dst_stddev_piat_ms: {family: temporal, exact: fwd.iat.std, unit: ms, undefined: 0}
  src2dst_max_piat_ms: {family: temporal, exact: fwd.iat.max, unit: ms, undefined: 0}
  dst2src_min_piat_ms: {family: temporal, exact: bwd.iat.min, unit: ms, undefined: 0}
  dst2src_mean_piat_ms: {family: temporal, exact: bwd.iat.mean, unit: ms, undefined: 0}
  dst2src_stddev_piat_ms: {family: temporal, exact: bwd.iat.std, unit: ms, undefined: 0}
  dst2src_max_piat_ms: {family: temporal, exact: bwd.iat.max, unit: ms, undefined: 0}
  bidirectional_syn_packets: {family: header, exact: flow.syn.count}
  bidirectional_cwr_packets: {family: header, exact: flow.cwr.count}
  bidirectional_ece_packets: {family: header, exact: flow.ece.count}
  bidirectional_urg_packets: {family: header, exact: flow.urg.count}
  bidirectional_ack_packets: {family: header, exact: flow.ack.count}
  bidirectional_psh_packets: {family: header, exact: flow.psh.count}
  bidirectional_rst_packets: {family: header, exact: flow.rst.count}
  bidirectional_fin_packets: {family: header, exact: flow.fin.count}
  src2dst_syn_packets: {family: header, exact: fwd.syn.count}
  src2dst_cwr_packets: {family: header, exact: fwd.cwr.count}
  src2dst_ece_packets: {family: header, exact: fwd.ece.count}
  src2dst_urg_packets: {family: header, exact: fwd.urg.count}
  src2dst_ack_packets: {family: header, exact: fwd.ack.count}
  src2dst_psh_packets: {family: header, exact: fwd.psh.count}
  src2dst_rst_packets: {family: header, exact: fwd.rst.count}
  src2dst_fin_packets: {family: header, exact: fwd.fin.count}
  dst2src_syn_packets: {family: header, exact: bwd.syn.count}
  dst2src_cwr_packets: {family: header, exact: bwd.cwr.count}
  dst2src_ece_packets: {family: header, exact: bwd.ece.count}
  dst2src_urg_packets: {family: header, exact: bwd.urg.count}
  dst2src_ack_packets: {family: header, exact: bwd.ack.count}
  dst2src_psh_packets: {family: header, exact: bwd.psh.count}
  dst2src_rst_packets: {family: header, exact: bwd.rst.count}
  dst2src_fin_packets: {family: header, exact: bwd.fin.count}

  # With splt_analysis.
  splt_direction: {family: count_rate, type: text, zero_fill: &list a list with one entry for each of the first packets}
  splt_ps: {family: volume, type: text, zero_fill: *list}
  splt_piat_ms: {family: temporal, type: text, zero_fill: *list}

  # With n_dissections.
  application_name: {family: protocol, type: category, zero_fill: "nDPI's own names, such as TLS.Google"}
  application_category_name: {family: protocol, type: category, zero_fill: nDPI's own categories}
  application_is_guessed: {family: protocol, zero_fill: &sure how sure nDPI is}
  application_confidence: {family: protocol, type: category, zero_fill: *sure}
  requested_server_name: {family: identifier}
  client_fingerprint: {family: identifier}
  server_fingerprint: {family: identifier}
  user_agent: {family: content, type: text, zero_fill: free text}
  content_type: {family: content, type: text, zero_fill: free text}

  # With system_visibility_mode.
  system_process_pid: {family: identifier}
  system_process_name: {family: identifier}
  system_browser_tab: {family: identifier}

tests:
  - rows:  # without statistical_analysis
      - {bidirectional_duration_ms: 2000, src2dst_duration_ms: 1500, src2dst_packets: 4, dst2src_packets: 1, src2dst_bytes: 400}
    expect: [{flow.duration: 2, flow.iat.mean: 0.5, fwd.iat.mean: 0.5, bwd.iat.mean: null, fwd.frame_bytes.mean: 100, flow.packets.rate: 2.5}]
  - rows: [{dst2src_packets: 1, dst2src_mean_piat_ms: 0}, {dst2src_packets: 2, dst2src_mean_piat_ms: 0}]
    expect: [{bwd.iat.mean: null}, {bwd.iat.mean: 0}]
  - rows: [{protocol: 6, application_name: TLS.Example}, {protocol: 17, application_name: MDNS}]
    expect: [{protocol: tcp, service: tls}, {protocol: udp, service: other}]
