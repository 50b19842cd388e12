# These judgements are model-labelled from Wireshark's field reference, and checked against other sensors on one capture.
nidsmap: 1
dataset: tshark
about: Packets as `tshark -T fields` prints them, with any choice of these columns.
credit: The Wireshark Foundation.
get: "`tshark -r capture.pcap -T fields -E header=y -E occurrence=f -e frame.time_epoch -e frame.len ...` (https://www.wireshark.org)"
row: packet
joiner: ","  # a tunnel or an ICMP error repeats a layer

layouts:
  ipv4: {order: time, time: frame.time_epoch, optional: all}
  ipv6:  # IPv6 columns beside the IPv4 ones, or alone; no one column then holds the IP layer
    order: time
    time: frame.time_epoch
    optional: all
    fields:
      ip.src: {family: identifier}
      ip.dst: {family: identifier}
      ip.proto: {family: protocol, zero_fill: &one holds one IP version alone}
      ip.len: {family: volume, unit: B, zero_fill: *one}
      ip.ttl: {family: header, zero_fill: *one}
      ipv6.src: {family: identifier}
      ipv6.dst: {family: identifier}
      ipv6.flow: {family: identifier}
      ipv6.nxt: {family: protocol, zero_fill: *one}
      ipv6.plen: {family: volume, unit: B, zero_fill: *one}
      ipv6.hlim: {family: header, zero_fill: *one}
      icmpv6.type: {family: header, zero_fill: &icmp a detail of one ICMP message}
      icmpv6.code: {family: header, zero_fill: *icmp}
    derived:
      src.address: [{exact: "coalesce(ip.src, ipv6.src)"}, {exact: ip.src}, {exact: ipv6.src}]
      dst.address: [{exact: "coalesce(ip.dst, ipv6.dst)"}, {exact: ip.dst}, {exact: ipv6.dst}]
      packet.ip_bytes: [{exact: "coalesce(ip.len, ipv6.plen + 40 B)"}, {exact: ip.len}, {exact: ipv6.plen + 40 B}]
      packet.ttl: [{exact: "coalesce(ip.ttl, ipv6.hlim)"}, {exact: ip.ttl}, {exact: ipv6.hlim}]
      protocol:
        - exact: >-
            if(coalesce(ip.proto, ipv6.nxt) == 6, 'tcp', if(coalesce(ip.proto, ipv6.nxt) == 17, 'udp',
            if(coalesce(ip.proto, ipv6.nxt) == 58, 'icmpv6', if(coalesce(ip.proto, ipv6.nxt) == 1, 'icmp',
            if(coalesce(ip.proto, ipv6.nxt) == 2, 'igmp', if(coalesce(ip.proto, ipv6.nxt) == 47, 'gre',
            if(coalesce(ip.proto, ipv6.nxt) == 89, 'ospf', if(coalesce(ip.proto, ipv6.nxt) == 132, 'sctp', 'other'))))))))
        - &by_ports {exact: "if(present(tcp.srcport), 'tcp', if(present(udp.srcport), 'udp', null))"}
        - &only_tcp {exact: "if(present(tcp.srcport), 'tcp', null)"}
        - &only_udp {exact: "if(present(udp.srcport), 'udp', null)"}

derived:
  protocol: [*by_ports, *only_tcp, *only_udp]
  src.port: [{exact: "coalesce(tcp.srcport, udp.srcport)"}, {exact: tcp.srcport}, {exact: udp.srcport}]
  packet.dst.port: [{exact: "coalesce(tcp.dstport, udp.dstport)"}, {exact: tcp.dstport}, {exact: udp.dstport}]
  packet.payload: {exact: "coalesce(tcp.len, udp.length - 8 B)"}
  packet.header: {exact: "if(protocol == 'udp', 8 B, tcp.hdr_len)"}
  packet.retransmission: {exact: "if(protocol == 'tcp', present(tcp.analysis.retransmission), null)"}
  # For an export with the flags in one number.
  packet.fin: {exact: tcp.flags - 2 * floor(tcp.flags / 2)}
  packet.syn: {exact: floor(tcp.flags / 2) - 2 * floor(tcp.flags / 4)}
  packet.rst: {exact: floor(tcp.flags / 4) - 2 * floor(tcp.flags / 8)}
  packet.psh: {exact: floor(tcp.flags / 8) - 2 * floor(tcp.flags / 16)}
  packet.ack: {exact: floor(tcp.flags / 16) - 2 * floor(tcp.flags / 32)}
  packet.urg: {exact: floor(tcp.flags / 32) - 2 * floor(tcp.flags / 64)}
  packet.ece: {exact: floor(tcp.flags / 64) - 2 * floor(tcp.flags / 128)}
  packet.cwr: {exact: floor(tcp.flags / 128) - 2 * floor(tcp.flags / 256)}

fields:
  frame.number: {family: identifier}
  frame.time: {family: identifier}
  frame.time_epoch: {family: identifier, type: time, unit: s, resolution: 1e-6}
  frame.time_relative: {family: identifier, type: time, unit: s, resolution: 1e-6}
  frame.time_delta: {family: temporal, exact: packet.gap, unit: s}
  frame.time_delta_displayed: {family: temporal, proxy: packet.gap, unit: s, why: skips the packets that a display filter hides}
  frame.len: {family: volume, exact: packet.frame_bytes, unit: B}
  frame.cap_len: {family: volume, unit: B, zero_fill: depends on the capture's snapshot length}
  frame.protocols: {family: protocol, type: category, zero_fill: Wireshark's own list of layers}
  _ws.col.protocol: {family: protocol, type: category, zero_fill: Wireshark's own name for the top layer}
  _ws.col.info: {family: content, type: text, zero_fill: free text}

  eth.src: {family: identifier}
  eth.dst: {family: identifier}
  eth.type: {family: protocol, type: category, zero_fill: the link layer's code for what it carries}
  vlan.id: {family: identifier}

  ip.version: {family: protocol, exact: ip.version}
  ip.src: {family: identifier, exact: src.address}
  ip.dst: {family: identifier, exact: dst.address}
  ip.proto: {family: protocol, exact: protocol, values: {icmp: [1], igmp: [2], tcp: [6], udp: [17], gre: [47], icmpv6: [58], ospf: [89], sctp: [132]}}
  ip.len: {family: volume, exact: packet.ip_bytes, unit: B}
  ip.ttl: {family: header, exact: packet.ttl}
  ip.id: {family: identifier}
  ip.checksum: {family: identifier}
  ip.hdr_len: {family: header, unit: B, zero_fill: &ip a detail of one IP header}
  ip.dsfield: {family: header, zero_fill: *ip}
  ip.flags: {family: header, zero_fill: *ip}
  ip.flags.df: {family: header, zero_fill: *ip}
  ip.flags.mf: {family: header, zero_fill: *ip}
  ip.frag_offset: {family: header, zero_fill: *ip}
  icmp.type: {family: header, zero_fill: *icmp}
  icmp.code: {family: header, zero_fill: *icmp}

  tcp.srcport: {family: identifier, exact: tcp.src.port}
  tcp.dstport: {family: protocol, exact: packet.tcp.dst.port}
  tcp.stream: {family: identifier}
  tcp.checksum: {family: identifier}
  tcp.seq: {family: header, zero_fill: &position a position in one TCP stream}
  tcp.ack: {family: header, zero_fill: *position}
  tcp.len: {family: volume, exact: packet.tcp.payload, unit: B}
  tcp.hdr_len: {family: header, exact: packet.tcp.header, unit: B}
  tcp.window_size_value: {family: header, exact: packet.window, unit: B}
  tcp.window_size: {family: header, proxy: packet.window, unit: B, why: multiplied by the window scale}
  tcp.flags: {family: header, zero_fill: all flags in one number; each flag is derived from it}
  tcp.flags.syn: {family: header, exact: packet.syn}
  tcp.flags.ack: {family: header, exact: packet.ack}
  tcp.flags.fin: {family: header, exact: packet.fin}
  tcp.flags.push: {family: header, exact: packet.psh}
  tcp.flags.reset: {family: header, exact: packet.rst}
  tcp.flags.urg: {family: header, exact: packet.urg}
  tcp.flags.ece: {family: header, exact: packet.ece, aliases: [tcp.flags.ecn]}
  tcp.flags.cwr: {family: header, exact: packet.cwr}
  tcp.time_delta: {family: temporal, exact: packet.tcp.gap, unit: s}
  tcp.time_relative: {family: temporal, exact: packet.tcp.elapsed, unit: s}
  tcp.analysis.retransmission: {family: error, type: text, zero_fill: a mark and not a number; packet.retransmission is derived from it}

  udp.srcport: {family: identifier, exact: udp.src.port}
  udp.dstport: {family: protocol, exact: packet.udp.dst.port}
  udp.stream: {family: identifier}
  udp.checksum: {family: identifier}
  udp.length: {family: volume, exact: packet.udp.length, unit: B}
  udp.time_delta: {family: temporal, exact: packet.udp.gap, unit: s}
  udp.time_relative: {family: temporal, exact: packet.udp.elapsed, unit: s}

  dns.qry.name: {family: identifier}
  http.host: {family: identifier}
  http.request.method: {family: content, type: text, zero_fill: free text}
  http.request.uri: {family: content, type: text, zero_fill: free text}
  tls.handshake.extensions_server_name: {family: identifier}

tests:
  - rows:
      - {frame.time_epoch: 10, ip.src: a, ip.dst: b, ip.proto: 17, udp.srcport: 4000, udp.dstport: 53, tcp.srcport: "", frame.len: 82, tcp.len: "", udp.length: 48}
      - {frame.time_epoch: 10.5, ip.src: b, ip.dst: a, ip.proto: 17, udp.srcport: 53, udp.dstport: 4000, tcp.srcport: "", frame.len: 142, tcp.len: "", udp.length: 108, tcp.dstport: ""}
    expect:
      - {fwd.packets: 1, bwd.packets: 0, fwd.payload.sum: 40}
      - {dst.port: 53, packet.dst.port: 4000, flow.duration: 0.5, bwd.payload.sum: 100, flow.frame_bytes.sum: 224}
  - rows: [{tcp.flags: "0x0012"}, {tcp.flags: "0x00c2"}]
    expect: [{packet.syn: 1, packet.ack: 1, packet.fin: 0}, {packet.ack: 0, packet.ece: 1, packet.cwr: 1}]
  - layout: ipv6
    rows:
      - {ip.proto: 6, ip.len: 60, ip.ttl: 64, ipv6.nxt: "", ipv6.plen: "", ipv6.hlim: ""}
      - {ip.proto: "", ip.len: "", ip.ttl: "", ipv6.nxt: 58, ipv6.plen: 24, ipv6.hlim: 255}
    expect: [{protocol: tcp, packet.ip_bytes: 60, packet.ttl: 64}, {protocol: icmpv6, packet.ip_bytes: 64, packet.ttl: 255}]
