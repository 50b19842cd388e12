# These judgements are model-labelled from the publishers' documentation and the protocols' own rules.
nidsmap: 1
src: CICIoMT2024
tgt: IoT-23
fields:
  # Zeek counts from the IP header. Ethernet puts 14 B before it, and pads a frame to 60 B.
  Tot size: &frame
    proxy: "if(flow.packets > 0, greatest(flow.ip_bytes.mean + 14 B, 60 B), null)"
    why: a connection's mean Ethernet frame stands in for a window's
  AVG: *frame

  # Zeek takes TCP payload from sequence numbers, so the remainder is held to what a header can be.
  Header_Length:
    proxy: >-
      if(flow.packets > 0, if(protocol == 'tcp',
      least(greatest((flow.ip_bytes.sum - coalesce(flow.payload.sum, 0)) / flow.packets - 20 B, 20 B), 60 B),
      if(protocol == 'udp', 8 B, 0)), null)
    why: what is left of the IP bytes without the payload and a 20 B IPv4 header

  # A history of S alone means that every packet was a SYN. Otherwise a letter counts as one packet.
  syn_flag_number:
    proxy: >-
      if(protocol != 'tcp', 0, if(history == 'S', flow.packets,
      contains(history, 'S') + contains(history, 's') + contains(history, 'H') + contains(history, 'h')) / flow.packets)
    why: &seen history shows that a flag was seen, not how often
  fin_flag_number:
    proxy: "if(protocol != 'tcp', 0, (contains(history, 'F') + contains(history, 'f')) / flow.packets)"
    why: *seen
  rst_flag_number:
    proxy: "if(protocol != 'tcp', 0, (contains(history, 'R') + contains(history, 'r')) / flow.packets)"
    why: *seen
  ack_flag_number:
    proxy: >-
      if(protocol != 'tcp', 0, if(history == 'S', 0, flow.packets - contains(history, 'S')) / flow.packets)
    why: every TCP segment but the opening SYN is taken to carry an ACK
