# These judgements are model-labelled from the publisher's documentation and Wireshark's field reference.
nidsmap: 1
dataset: AWID3
about: 802.11 frames from a WPA2-Enterprise network, decrypted and dissected by Wireshark, with 13 attacks.
credit: Efstratios Chatzoglou, Georgios Kambourakis and Constantinos Kolias, University of the Aegean, 2021.
get: https://icsdweb.aegean.gr/awid/awid3 (the CSV files, sent on request)
row: packet
missing: ["?", "-"]
joiner: "-"

layouts:
  csv: {order: time, time: frame.time_relative}

label:
  from: [Label]
  classes:
    Benign: [Normal]
    DoS: [Deauth, Disas, (Re)Assoc]
    DDoS: [SSDP, SDDP]
    Spoofing: [RogueAP, Evil_Twin, Website_spoofing]
    BruteForce: [SSH]
    Web: [SQL_Injection]
    Botnet: [Botnet]
    Exploit: [Krack, Kr00k]
    Malware: [Malware]

groups:
  # Most frames have no IP layer, so all that passes between two stations stands for a flow.
  flow: {between: [[wlan.transmitter], [wlan.receiver]], idle: 120 s}

derived:
  packet.frame_bytes: {exact: frame.len - radiotap.length}
  # A 24-byte header and a 4-byte checksum; data frames may add QoS control and a fourth address.
  packet.link_payload:
    exact: >-
      if(wlan.type == 'control', 0, greatest(0, frame.len - radiotap.length - 28 B
      - if(wlan.type == 'data' and wlan.subtype in ['8', '9', '10', '11', '12', '14', '15'], 2 B, 0)
      - if(wlan.ds == 'bridged', 6 B, 0)))
  packet.retransmission: {exact: "if(present(tcp.srcport), present(tcp.analysis.retransmission), null)"}
  http.response_body:
    proxy: if(present(http.response.code), http.content_length, 0)
    why: the length that one response declares
  fwd.data_packets: {zero_fill: "encrypted data frames have a body even when they carry a bare TCP acknowledgement"}
  bwd.data_packets: {zero_fill: "encrypted data frames have a body even when they carry a bare TCP acknowledgement"}

fields:
  frame.encap_type: {family: wireless, zero_fill: "always 23, for radiotap"}
  frame.len: {family: volume, exact: packet.capture_bytes, unit: B, about: includes the radiotap header}
  frame.number: {family: identifier}
  frame.time: {family: identifier}
  frame.time_delta: {family: temporal, exact: packet.gap, unit: s}
  frame.time_delta_displayed: {same_as: frame.time_delta}
  frame.time_epoch: {family: identifier, type: time, unit: s, resolution: 1, about: whole seconds in the files that hold attacks}
  frame.time_relative: {family: identifier, type: time, unit: s, resolution: 1e-6, about: restarts with each capture}

  radiotap.channel.flags.cck: {family: wireless, exact: radio.cck, leaks: tells the captures apart}
  radiotap.channel.flags.ofdm: {family: wireless, exact: radio.ofdm}
  radiotap.channel.freq: {family: wireless, exact: radio.frequency, unit: MHz, leaks: tells the captures apart}
  radiotap.datarate: {family: wireless, zero_fill: empty for 802.11n and ac frames; wlan_radio.data_rate is complete, unit: Mbit/s}
  radiotap.dbm_antsignal: {family: wireless, zero_fill: "one reading an antenna, which some copies add up", unit: dBm, leaks: each station stays in one place}
  radiotap.length: {family: wireless, zero_fill: set by the capturing card's driver, unit: B}
  radiotap.mactime: {family: identifier}
  radiotap.present.tsft: {family: wireless, zero_fill: set by the capturing card's driver}
  radiotap.rxflags: {family: wireless, zero_fill: set by the capturing card's driver}
  radiotap.timestamp.ts: {family: identifier}
  radiotap.vendor_oui: {family: identifier}
  wlan.duration: {family: wireless, exact: wlan.nav, unit: us}
  wlan.analysis.kck: {family: identifier}
  wlan.analysis.kek: {family: identifier}
  wlan.bssid: {family: identifier}
  wlan.country_info.fnm: {family: wireless, zero_fill: an access point's setting, leaks: tells the access points apart}
  wlan.country_info.code: {family: wireless, type: text, zero_fill: an access point's setting, leaks: tells the access points apart}
  wlan.da: {family: identifier}
  wlan.fc.ds: {family: wireless, exact: wlan.ds, values: {direct: [0], to_ds: [1], from_ds: [2], bridged: [3]}}
  wlan.fc.frag: {family: wireless, exact: wlan.more_fragments}
  wlan.fc.order: {family: wireless, exact: wlan.order}
  wlan.fc.moredata: {family: wireless, exact: wlan.more_data}
  wlan.fc.protected: {family: wireless, exact: wlan.protected}
  wlan.fc.pwrmgt: {family: wireless, exact: wlan.power_save}
  wlan.fc.type: {family: wireless, exact: wlan.type, values: {management: [0], control: [1], data: [2], extension: [3]}}
  wlan.fc.retry: {family: wireless, exact: wlan.retry}
  wlan.fc.subtype: {family: wireless, exact: wlan.subtype}
  wlan.fcs.bad_checksum: {family: wireless, exact: wlan.bad_checksum}
  wlan.fixed.beacon: {family: wireless, exact: wlan.beacon_interval}
  wlan.fixed.capabilities.ess: {family: wireless, exact: wlan.ess}
  wlan.fixed.capabilities.ibss: {family: wireless, exact: wlan.ibss}
  wlan.fixed.reason_code: {family: wireless, exact: wlan.reason}
  wlan.fixed.timestamp: {family: identifier}
  wlan.ra: {family: identifier, exact: wlan.receiver}
  wlan_radio.duration: {family: wireless, exact: radio.airtime, unit: us}
  wlan.rsn.ie.gtk.key: {family: identifier}
  wlan.rsn.ie.igtk.key: {family: identifier}
  wlan.rsn.ie.pmkid: {family: identifier}
  wlan.sa: {family: identifier}
  wlan.seq: {family: identifier}
  wlan.ssid: {family: identifier}
  wlan.ta: {family: identifier, exact: wlan.transmitter, about: absent from ACK and CTS frames}
  wlan.tag: {family: wireless, type: text, zero_fill: marks a frame with tagged parameters}
  wlan.tag.length: {family: wireless, zero_fill: length of a management frame's first tag, unit: B}
  wlan_radio.channel: {family: wireless, exact: radio.channel, leaks: tells the captures apart}
  wlan_radio.data_rate: {family: wireless, exact: radio.rate, unit: Mbit/s}
  wlan_radio.end_tsf: {family: identifier}
  wlan_radio.frequency: {same_as: radiotap.channel.freq}
  wlan_radio.signal_dbm: {family: wireless, exact: radio.signal, unit: dBm, leaks: each station stays in one place}
  wlan_radio.start_tsf: {family: identifier}
  wlan_radio.phy: {family: wireless, type: category, zero_fill: Wireshark's own code for the physical layer}
  wlan_radio.timestamp: {family: identifier}
  wlan.rsn.capabilities.mfpc: {family: wireless, zero_fill: a detail of WPA2's negotiation}
  wlan_rsna_eapol.keydes.msgnr: {family: wireless, zero_fill: a detail of WPA2's handshake}
  wlan_rsna_eapol.keydes.data: {family: wireless, type: text, zero_fill: raw bytes}
  wlan_rsna_eapol.keydes.data_len: {family: wireless, zero_fill: a detail of WPA2's handshake}
  wlan_rsna_eapol.keydes.key_info.key_mic: {family: wireless, zero_fill: a detail of WPA2's handshake}
  wlan_rsna_eapol.keydes.nonce: {family: identifier}
  eapol.keydes.key_len: {family: wireless, exact: wlan.eapol.key_length, unit: B}
  eapol.keydes.replay_counter: {family: identifier}
  eapol.len: {family: wireless, exact: wlan.eapol.length, unit: B}
  eapol.type: {family: wireless, exact: wlan.eapol.type}

  llc: {family: protocol, type: text, zero_fill: marks a frame with this layer}
  arp: {family: protocol, type: text, zero_fill: marks a frame with this layer}
  arp.hw.type: {family: header, zero_fill: a detail of one ARP message}
  arp.proto.type: {family: header, zero_fill: a detail of one ARP message}
  arp.hw.size: {family: header, zero_fill: a detail of one ARP message}
  arp.proto.size: {family: header, zero_fill: a detail of one ARP message}
  arp.opcode: {family: header, zero_fill: a detail of one ARP message}
  arp.src.hw_mac: {family: identifier}
  arp.src.proto_ipv4: {family: identifier}
  arp.dst.hw_mac: {family: identifier}
  arp.dst.proto_ipv4: {family: identifier}
  ip.dst: {family: identifier, exact: dst.address}
  ip.proto: {family: protocol, exact: protocol, values: {icmp: [1], igmp: [2], tcp: [6], udp: [17], gre: [47], icmpv6: [58], ospf: [89], sctp: [132]}}
  ip.src: {family: identifier, exact: src.address}
  ip.ttl: {family: header, exact: packet.ttl}
  ip.version: {family: protocol, exact: ip.version}
  data.data: {family: content, type: text, zero_fill: raw bytes}
  data.len: {family: volume, zero_fill: counts only bytes that Wireshark could not dissect, unit: B}
  icmpv6.mldr.nb_mcast_records: {family: content, zero_fill: a detail of one ICMPv6 message}
  icmpv6.ni.nonce: {family: identifier}

  tcp.ack: {family: header, zero_fill: a position in one TCP stream}
  tcp.ack_raw: {family: identifier}
  tcp.analysis: {family: header, type: text, zero_fill: marks a segment that Wireshark analysed}
  tcp.analysis.flags: {family: error, type: text, zero_fill: marks a note from Wireshark's analysis}
  tcp.analysis.retransmission: {family: error, type: text, zero_fill: a mark and not a number; packet.retransmission is derived from it}
  tcp.analysis.reused_ports: {family: error, type: text, zero_fill: marks a note from Wireshark's analysis}
  tcp.analysis.rto_frame: {family: identifier}
  tcp.checksum: {family: identifier}
  tcp.checksum.status: {family: error, zero_fill: Wireshark's own code for the check}
  tcp.flags.syn: {family: header, exact: packet.syn}
  tcp.dstport: {family: protocol, exact: packet.tcp.dst.port}
  tcp.flags.ack: {family: header, exact: packet.ack}
  tcp.flags.fin: {family: header, exact: packet.fin}
  tcp.flags.push: {family: header, exact: packet.psh}
  tcp.flags.reset: {family: header, exact: packet.rst}
  tcp.option_len: {family: header, zero_fill: length of the first TCP option alone, unit: B}
  tcp.payload: {family: content, type: text, zero_fill: raw bytes}
  tcp.seq: {family: header, zero_fill: a position in one TCP stream}
  tcp.seq_raw: {family: identifier}
  tcp.srcport: {family: identifier, exact: tcp.src.port}
  tcp.time_delta: {family: temporal, exact: packet.tcp.gap, unit: s}
  tcp.time_relative: {family: temporal, exact: packet.tcp.elapsed, unit: s}

  udp.dstport: {family: protocol, exact: packet.udp.dst.port}
  udp.srcport: {family: identifier, exact: udp.src.port}
  udp.length: {family: volume, exact: packet.udp.length, unit: B}
  udp.payload: {family: content, type: text, zero_fill: raw bytes}
  udp.time_relative: {family: temporal, exact: packet.udp.elapsed, unit: s}
  udp.time_delta: {family: temporal, exact: packet.udp.gap, unit: s}

  nbns: {family: protocol, type: text, zero_fill: marks a frame with this layer}
  nbss.continuation_data: {family: content, type: text, zero_fill: raw bytes}
  nbss.type: {family: content, zero_fill: a detail of one NetBIOS message}
  nbss.length: {family: content, zero_fill: a detail of one NetBIOS message}
  ldap: {family: protocol, type: text, zero_fill: marks a frame with this layer}
  smb.access.generic_execute: {family: content, zero_fill: a detail of one SMB message}
  smb.access.generic_read: {family: content, zero_fill: a detail of one SMB message}
  smb.access.generic_write: {family: content, zero_fill: a detail of one SMB message}
  smb.flags.notify: {family: content, zero_fill: a detail of one SMB message}
  smb.flags.response: {family: content, zero_fill: a detail of one SMB message}
  smb.flags2.nt_error: {family: content, zero_fill: a detail of one SMB message}
  smb.flags2.sec_sig: {family: content, zero_fill: a detail of one SMB message}
  smb.mid: {family: identifier}
  smb.nt_status: {family: content, zero_fill: a detail of one SMB message}
  smb.server_component: {family: content, type: text, zero_fill: the protocol's magic number}
  smb.pid.high: {family: identifier}
  smb.tid: {family: identifier}
  smb2.acct: {family: identifier}
  smb2.auth_frame: {family: identifier}
  smb2.buffer_code: {family: content, zero_fill: a detail of one SMB2 message}
  smb2.cmd: {family: content, zero_fill: a detail of one SMB2 message}
  smb2.data_offset: {family: content, zero_fill: a detail of one SMB2 message}
  smb2.domain: {family: identifier}
  smb2.fid: {family: identifier}
  smb2.filename: {family: content, type: text, zero_fill: free text}
  smb2.header_len: {family: content, zero_fill: a detail of one SMB2 message}
  smb2.host: {family: identifier}
  smb2.msg_id: {family: identifier}
  smb2.pid: {family: identifier}
  smb2.previous_sesid: {family: identifier}
  smb2.protocol_id: {family: content, type: text, zero_fill: the protocol's magic number}
  smb2.sesid: {family: identifier}
  smb2.session_flags: {family: content, zero_fill: a detail of one SMB2 message}
  smb2.tid: {family: identifier}
  smb2.write_length: {family: content, zero_fill: a detail of one SMB2 message}

  dhcp: {family: protocol, type: text, zero_fill: marks a frame with this layer}
  dhcp.client_id.duid_ll_hw_type: {family: content, zero_fill: a detail of one DHCP message}
  dhcp.cookie: {family: content, type: text, zero_fill: the protocol's magic number}
  dhcp.hw.addr_padding: {family: content, type: text, zero_fill: raw bytes}
  dhcp.hw.mac_addr: {family: identifier}
  dhcp.id: {family: identifier}
  dhcp.ip.client: {family: identifier}
  dhcp.ip.relay: {family: identifier}
  dhcp.ip.server: {family: identifier}
  dhcp.option.broadcast_address: {family: identifier}
  dhcp.option.dhcp_server_id: {family: identifier}
  dhcp.option.router: {family: identifier}
  dhcp.option.vendor.bsdp.message_type: {family: content, zero_fill: a detail of one DHCP message}

  mdns: {family: protocol, type: text, zero_fill: marks a frame with this layer}
  dns: {family: protocol, type: text, zero_fill: marks a frame with this layer}
  dns.a: {family: identifier}
  dns.count.add_rr: {family: content, zero_fill: a detail of one DNS message}
  dns.count.answers: {family: content, zero_fill: a detail of one DNS message}
  dns.count.auth_rr: {family: content, zero_fill: a detail of one DNS message}
  dns.count.labels: {family: content, zero_fill: a detail of one DNS message}
  dns.count.queries: {family: content, zero_fill: a detail of one DNS message}
  dns.flags.authoritative: {family: content, zero_fill: a detail of one DNS message}
  dns.flags.checkdisable: {family: content, zero_fill: a detail of one DNS message}
  dns.flags.opcode: {family: content, zero_fill: a detail of one DNS message}
  dns.flags.response: {family: content, zero_fill: a detail of one DNS message}
  dns.id: {family: identifier}
  dns.ptr.domain_name: {family: identifier}
  dns.qry.name: {family: identifier}
  dns.qry.name.len: {family: content, zero_fill: a detail of one DNS message}
  dns.resp.len: {family: content, zero_fill: a detail of one DNS message}
  dns.resp.name: {family: identifier}
  dns.resp.ttl: {family: content, zero_fill: a detail of one DNS message}
  dns.resp.len.1: {family: content, zero_fill: a detail of one DNS message}
  dns.retransmit_request: {family: error, type: text, zero_fill: marks a repeated DNS message}
  dns.retransmit_response: {family: error, type: text, zero_fill: marks a repeated DNS message}
  dns.time: {family: temporal, zero_fill: time from one request to its response, unit: s}

  ssdp: {family: protocol, type: text, zero_fill: marks a frame with this layer}
  http.connection: {family: content, type: text, zero_fill: free text}
  http.content_length: {family: content, zero_fill: a detail of one HTTP message, unit: B}
  http.content_type: {family: content, type: text, zero_fill: free text}
  http.date: {family: identifier}
  http.file_data: {family: content, type: text, zero_fill: raw bytes}
  http.host: {family: identifier}
  http.last_modified: {family: identifier}
  http.location: {family: content, type: text, zero_fill: free text}
  http.next_request_in: {family: identifier}
  http.next_response_in: {family: identifier}
  http.request.full_uri: {family: content, type: text, zero_fill: free text}
  http.request.line: {family: content, type: text, zero_fill: free text}
  http.request.method: {family: content, type: text, zero_fill: free text}
  http.request.uri.path: {family: content, type: text, zero_fill: free text}
  http.request.uri.query: {family: content, type: text, zero_fill: free text}
  http.request.uri.query.parameter: {family: content, type: text, zero_fill: free text}
  http.request.version: {family: content, type: text, zero_fill: free text}
  http.request_in: {family: identifier}
  http.response.code: {family: content, zero_fill: a detail of one HTTP message}
  http.response.code.desc: {family: content, type: text, zero_fill: free text}
  http.response.line: {family: content, type: text, zero_fill: free text}
  http.response.phrase: {family: content, type: text, zero_fill: free text}
  http.response.version: {family: content, type: text, zero_fill: free text}
  http.response_for.uri: {family: content, type: text, zero_fill: free text}
  http.response_in: {family: identifier}
  http.referer: {family: content, type: text, zero_fill: free text}
  http.time: {family: temporal, zero_fill: time from one request to its response, unit: s}
  http.server: {family: content, type: text, zero_fill: free text}
  json.value.string: {family: content, type: text, zero_fill: free text}
  json.key: {family: content, type: text, zero_fill: free text}

  ssh.cookie: {family: identifier}
  ssh.compression_algorithms_client_to_server_length: {family: content, zero_fill: a detail of one SSH message}
  ssh.compression_algorithms_server_to_client_length: {family: content, zero_fill: a detail of one SSH message}
  ssh.direction: {family: content, zero_fill: a detail of one SSH message}
  ssh.dh_gex.max: {family: content, zero_fill: a detail of one SSH message}
  ssh.dh_gex.min: {family: content, zero_fill: a detail of one SSH message}
  ssh.dh_gex.nbits: {family: content, zero_fill: a detail of one SSH message}
  ssh.encryption_algorithms_client_to_server_length: {family: content, zero_fill: a detail of one SSH message}
  ssh.encryption_algorithms_server_to_client_length: {family: content, zero_fill: a detail of one SSH message}
  ssh.host_key.length: {family: content, zero_fill: a detail of one SSH message}
  ssh.host_key.type_length: {family: content, zero_fill: a detail of one SSH message}
  ssh.kex_algorithms_length: {family: content, zero_fill: a detail of one SSH message}
  ssh.mac_algorithms_client_to_server_length: {family: content, zero_fill: a detail of one SSH message}
  ssh.mac_algorithms_server_to_client_length: {family: content, zero_fill: a detail of one SSH message}
  ssh.message_code: {family: content, zero_fill: a detail of one SSH message}
  ssh.mpint_length: {family: content, zero_fill: a detail of one SSH message}
  ssh.packet_length: {family: content, zero_fill: a detail of one SSH message}
  ssh.packet_length_encrypted: {family: content, type: text, zero_fill: raw bytes}
  ssh.padding_length: {family: content, zero_fill: a detail of one SSH message}
  ssh.padding_string: {family: content, type: text, zero_fill: raw bytes}
  ssh.protocol: {family: content, type: text, zero_fill: free text}
  ssh.server_host_key_algorithms_length: {family: content, zero_fill: a detail of one SSH message}

  tls.alert_message.desc: {family: content, zero_fill: a detail of one TLS message}
  tls.alert_message.level: {family: content, zero_fill: a detail of one TLS message}
  tls.app_data_proto: {family: content, type: text, zero_fill: free text}
  tls.compress_certificate.compressed_certificate_message.length: {family: content, zero_fill: a detail of one TLS message}
  tls.connection_id: {family: identifier}
  tls.handshake.extension.type: {family: content, zero_fill: a detail of one TLS message}
  tls.handshake.extensions_key_share_group: {family: content, zero_fill: a detail of one TLS message}
  tls.handshake.session_ticket_length: {family: content, zero_fill: a detail of one TLS message}
  tls.handshake.version: {family: content, zero_fill: a detail of one TLS message}
  tls.record.content_type: {family: content, zero_fill: a detail of one TLS message}
  tls.record.version: {family: content, zero_fill: a detail of one TLS message}

tests:
  - rows:  # a QoS data frame going down, a deauthentication and an ACK
      - {frame.len: 594, radiotap.length: 64, wlan.fc.type: 2, wlan.fc.subtype: 8, wlan.fc.ds: "0x00000002"}
      - {frame.len: 86, radiotap.length: 56, wlan.fc.type: 0, wlan.fc.subtype: 12, wlan.fc.ds: 0}
      - {frame.len: 70, radiotap.length: 56, wlan.fc.type: 1, wlan.fc.subtype: 13, wlan.fc.ds: 0}
    expect:
      - {packet.frame_bytes: 530, packet.link_payload: 500, fwd.payload.sum: 0, bwd.payload.sum: 500}
      - {packet.frame_bytes: 30, packet.link_payload: 2, fwd.payload.sum: 2, bwd.payload.sum: 0}
      - {packet.frame_bytes: 14, packet.link_payload: 0}
  - rows:
      - {frame.time_relative: 10, frame.len: 156, radiotap.length: 56, wlan.ta: a, wlan.ra: b}
      - {frame.time_relative: 10.5, frame.len: 356, radiotap.length: 56, wlan.ta: b, wlan.ra: a}
      - {frame.time_relative: 11, frame.len: 70, radiotap.length: 56, wlan.ta: "?", wlan.ra: a}
      - {frame.time_relative: 12, frame.len: 256, radiotap.length: 56, wlan.ta: a, wlan.ra: b}
      - {frame.time_relative: 200, frame.len: 96, radiotap.length: 56, wlan.ta: b, wlan.ra: a}
    expect:
      - {fwd.packets: 1, bwd.packets: 0, flow.duration: 0, fwd.frame_bytes.sum: 100}
      - {fwd.packets: 1, bwd.packets: 1, flow.duration: 0.5, bwd.frame_bytes.sum: 300}
      - {flow.packets: null}
      - {fwd.packets: 2, flow.iat.mean: 1, fwd.iat.mean: 2, fwd.frame_bytes.mean: 150, flow.frame_bytes.rate: 300}
      - {fwd.packets: 1, bwd.packets: 0, fwd.frame_bytes.sum: 40}
  - rows: [{wlan.duration: 250, wlan_radio.data_rate: 54, wlan_radio.signal_dbm: -61-63, frame.time_delta: 2.5e-05}]
    expect: [{wlan.nav: 0.00025, radio.rate: 54000000, radio.signal: -61, packet.gap: 0.000025}]
  - rows: [{tcp.dstport: "?", udp.dstport: 53}, {tcp.dstport: 22, udp.dstport: "?"}]
    expect: [{packet.dst.port: 53}, {packet.dst.port: 22}]
