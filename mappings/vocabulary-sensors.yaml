nidsmap: 1
concepts:
  packet.tcp.payload: {family: volume, unit: B, about: packet.payload; missing unless TCP, exact: "if(protocol == 'tcp', packet.payload, null)"}
  packet.tcp.header: {family: header, unit: B, about: packet.header; missing unless TCP, exact: "if(protocol == 'tcp', packet.header, null)"}
  packet.dst.port: {family: protocol, unit: 1, about: transport port of this packet's receiver, exact: "coalesce(packet.tcp.dst.port, packet.udp.dst.port)"}
  packet.tcp.dst.port: {family: protocol, unit: 1, about: packet.dst.port; missing unless TCP, proxy: tcp.dst.port, why: a flow's first packet stands in for one packet}
  packet.udp.dst.port: {family: protocol, unit: 1, about: packet.dst.port; missing unless UDP, proxy: udp.dst.port, why: a flow's first packet stands in for one packet}
