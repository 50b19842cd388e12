# These judgements are model-labelled from the publishers' documentation.
nidsmap: 1
src: CICIDS2017
tgt: AWID3
fields:
  Down/Up Ratio: {zero_fill: "on a wireless link it counts RTS and block acknowledgement frames, not replies"}

  # CICFlowMeter counts a flow's first packet twice in these two. Frames can be counted the same way.
  Packet Length Mean:
    - {proxy: "(sum(packet.link_payload) + first(packet.link_payload)) / (count() + 1)", over: flow, why: frame bodies stand in for payloads}
    - {proxy: packet.link_payload, why: one frame's body stands in for its flow}
  Average Packet Size:
    - {proxy: "(sum(packet.link_payload) + first(packet.link_payload)) / count()", over: flow, why: frame bodies stand in for payloads}
    - {proxy: packet.link_payload, why: one frame's body stands in for its flow}

  # Over a link's many frames, one more copy of the first hardly moves these.
  Packet Length Std: {proxy: std(packet.link_payload), over: flow, why: frame bodies stand in for payloads}
  Packet Length Variance: {proxy: std(packet.link_payload) * std(packet.link_payload), over: flow, why: frame bodies stand in for payloads}
