nidsmap: 1
concepts:
  packet.tcp.payload: {family: volume, unit: B, about: packet.payload; missing unless TCP, exact: "if(protocol == 'tcp', packet.payload, null)"}
  packet.tcp.header: {family: header, unit: B, about: packet.header; missing unless TCP, exact: "if(protocol == 'tcp', packet.header, null)"}
