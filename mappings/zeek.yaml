# These judgements are model-labelled from Zeek's reference for Conn::Info.
nidsmap: 1
dataset: Zeek
about: Connection logs from Zeek or Bro, tab-separated or as JSON lines.
credit: The Zeek Project.
get: "`zeek -C -r capture.pcap` writes conn.log (https://zeek.org)"
row: flow
missing: ["-", (empty)]

layouts:
  conn:
    order: time
    time: ts
    optional: [uid, local_orig, local_resp, missed_bytes, tunnel_parents, ip_proto, ip_proto_name, community_id,
      vlan, inner_vlan, orig_l2_addr, resp_l2_addr, _path, _write_ts, _system_name]

derived:
  # Capitals in `history` are the originator's.
  fwd.syn.count: {proxy: "contains(history, 'S') or contains(history, 'H')", why: &seen "whether one was seen, not how many"}
  bwd.syn.count: {proxy: "contains(history, 's') or contains(history, 'h')", why: *seen}
  fwd.fin.count: {proxy: "contains(history, 'F')", why: *seen}
  bwd.fin.count: {proxy: "contains(history, 'f')", why: *seen}
  fwd.rst.count: {proxy: "contains(history, 'R')", why: *seen}
  bwd.rst.count: {proxy: "contains(history, 'r')", why: *seen}
  flow.syn.first: {proxy: "contains(history, 'S')", why: "whether the originator sent a SYN, which nearly always comes first"}

fields:
  ts: {family: identifier, type: time, unit: s, resolution: 1e-6, about: "the first packet; rows are written as connections end"}
  uid: {family: identifier}
  id.orig_h: {family: identifier, exact: src.address}
  id.orig_p: {family: identifier, exact: src.port, about: the message type for ICMP}
  id.resp_h: {family: identifier, exact: dst.address}
  id.resp_p: {family: protocol, exact: dst.port, about: the message code for ICMP}
  proto: {family: protocol, exact: protocol, values: {tcp: [tcp], udp: [udp], icmp: [icmp], other: [unknown_transport]}, about: ICMPv6 is icmp too}
  service:
    family: protocol
    exact: service
    about: recognised from the payload, and unset when it was not
    values: {http: [http], tls: [ssl, "quic,ssl", "ssl,quic"], dns: [dns], ftp: [ftp], ftp_data: [ftp-data], ssh: [ssh],
      smtp: [smtp, "smtp,ssl", "ssl,smtp"], pop3: [pop3], imap: [imap, "imap,ssl", "ssl,imap"], ntp: [ntp], snmp: [snmp],
      dhcp: [dhcp], ldap: [ldap_tcp, ldap_udp], irc: [irc], radius: [radius], smb: [smb], mqtt: [mqtt],
      kerberos: [krb, krb_tcp], rdp: [rdp], sip: [sip]}

  # Zeek leaves these three unset for a connection of no length.
  duration: {family: temporal, exact: flow.duration, unit: s, about: leaves out the last ACK of a TCP close}
  orig_bytes: {family: volume, exact: fwd.payload.sum, unit: B, about: "from sequence numbers for TCP, so bytes sent again count once"}
  resp_bytes: {family: volume, exact: bwd.payload.sum, unit: B}

  conn_state: {family: protocol, exact: connection.state}
  local_orig: {family: identifier, about: whether the address is in the site's own networks}
  local_resp: {family: identifier}
  missed_bytes: {family: error, unit: B, zero_fill: "bytes that the sensor missed, not that the network lost"}
  history: {family: header, type: category, zero_fill: Zeek's own letters for the packets that it saw}
  orig_pkts: {family: count_rate, exact: fwd.packets}
  orig_ip_bytes: {family: volume, exact: fwd.ip_bytes.sum, unit: B}
  resp_pkts: {family: count_rate, exact: bwd.packets}
  resp_ip_bytes: {family: volume, exact: bwd.ip_bytes.sum, unit: B}
  tunnel_parents: {family: identifier}

  # From newer releases, policy scripts and JSON streaming.
  ip_proto: {family: protocol, type: category, zero_fill: restates proto as a number}
  ip_proto_name: {family: protocol, type: category, zero_fill: restates proto}
  community_id: {family: identifier}
  vlan: {family: identifier}
  inner_vlan: {family: identifier}
  orig_l2_addr: {family: identifier}
  resp_l2_addr: {family: identifier}
  _path: {family: identifier}
  _write_ts: {family: identifier}
  _system_name: {family: identifier}

tests:
  - rows: [{duration: 2, orig_bytes: 300, resp_bytes: 900, orig_pkts: 5, resp_pkts: 4, orig_ip_bytes: 500, resp_ip_bytes: 1060}]
    expect: [{flow.payload.rate: 600, fwd.payload.mean: 60, fwd.ip_bytes.mean: 100, flow.iat.mean: 0.25}]
  - rows: [{service: ssl, history: ShADadFf}, {service: "-", history: Sr}]
    expect: [{service: tls, bwd.syn.count: 1, flow.fin.count: 2}, {service: null, bwd.syn.count: 0, bwd.rst.count: 1}]
  - rows:
      - {ts: 100.5, id.resp_h: 192.0.2.1, conn_state: SF}
      - {ts: 101.5, id.resp_h: 192.0.2.1, conn_state: S0}
    expect: [{dst_host.connections: 1}, {dst_host.connections: 2, dst_host.syn_error.share: 0.5}]
  - rows: [{ts: 100, service: "-"}, {ts: 101, service: dns}, {ts: 101.5, service: "-"}]
    expect: [{service.connections: 1}, {service.connections: 1}, {service.connections: 2}]
