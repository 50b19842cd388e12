# What columns can mean. Definitions and derivations are model-labelled.
# Names run DIRECTION.QUANTITY.STATISTIC: `fwd` is the side that sent first, `bwd` the other, `flow` both.
nidsmap: 1

families:
  identifier: addresses, clocks and serial numbers, which group and order rows but never feed a model
  wireless: the radio and the 802.11 MAC layer
  host: counts and shares over a host's other connections
  protocol: protocols, services, destination ports and connection states
  temporal: durations and gaps
  volume: sizes in bytes
  count_rate: packet counts, and packets or bytes a second
  error: losses, retransmissions and malformed packets
  header: values and flags in network and transport headers
  content: what the application said

classes:
  Benign: ordinary traffic
  DoS: denial of service from one source
  DDoS: denial of service from many sources, or by reflection
  Recon: scans, sweeps and fingerprinting
  Spoofing: posing as another host, access point or site
  BruteForce: guessing credentials
  Web: attacks on a web application, such as injection and cross-site scripting
  Botnet: infected hosts and their command channels
  Backdoor: hidden access to a host
  Exploit: use of a flaw in software or a protocol, shellcode and privilege escalation included
  Fuzzing: random or malformed input
  Infiltration: unauthorised use of a host or its data, once inside
  Malware: worms and other malicious programs, and their delivery
  Injection: forged frames put into a wireless network to break its encryption
  Attack: an attack of no stated kind, or of none above

concepts:
  # Identifiers
  src.address: {family: identifier, type: text, about: "network address of the initiator, or of a packet's sender"}
  dst.address: {family: identifier, type: text, about: "network address of the responder, or of a packet's receiver"}
  src.port: {family: identifier, type: number, unit: 1, about: "transport port of the initiator, or of a packet's sender", exact: "coalesce(tcp.src.port, udp.src.port)"}
  tcp.src.port: {family: identifier, type: number, unit: 1, about: src.port; missing unless TCP}
  udp.src.port: {family: identifier, type: number, unit: 1, about: src.port; missing unless UDP}
  wlan.transmitter: {family: identifier, type: text, about: MAC address of the station that sent the frame}
  wlan.receiver: {family: identifier, type: text, about: MAC address of the station that the frame was sent to}

  # Protocols and states
  protocol: {family: protocol, values: [tcp, udp, icmp, icmpv6, igmp, arp, ospf, sctp, gre], about: "transport protocol, or the highest one below it"}
  ip.version: {family: protocol, unit: 1, about: 4 or 6}
  tcp.dst.port: {family: protocol, unit: 1, about: dst.port; missing unless TCP, exact: "if(protocol == 'tcp', dst.port, null)"}
  udp.dst.port: {family: protocol, unit: 1, about: dst.port; missing unless UDP, exact: "if(protocol == 'udp', dst.port, null)"}
  dst.port:
    family: protocol
    unit: 1
    about: transport port of the responder
    exact: coalesce(tcp.dst.port, udp.dst.port)
    why: the service's well-known port, which it may not have used
    proxy: >-
      if(service == 'http', 80, if(service == 'tls', 443, if(service == 'dns', 53,
      if(service == 'ftp', 21, if(service == 'ftp_data', 20, if(service == 'ssh', 22,
      if(service == 'telnet', 23, if(service == 'smtp', 25, if(service == 'pop3', 110,
      if(service == 'imap', 143, if(service == 'ntp', 123, if(service == 'snmp', 161,
      if(service == 'dhcp', 67, if(service == 'ldap', 389, if(service == 'irc', 6667,
      if(service == 'radius', 1812,
      null))))))))))))))))
  service:
    family: protocol
    about: application protocol; `private` is a port with no assigned service
    values: [http, tls, dns, ftp, ftp_data, ssh, telnet, smtp, pop3, imap, ntp, snmp, dhcp, ldap, irc, radius,
      smb, mqtt, ssdp, kerberos, rdp, sip, tftp, netbios_ns, netbios_dgm, netbios_ssn, sunrpc, bgp, nntp, nnsp,
      auth, finger, whois, gopher, x11, rexec, rlogin, rsh, klogin, kshell, printer, sql_net, pop2, uucp, uucp_path,
      echo, discard, daytime, time, systat, netstat, name, hostnames, csnet_ns, iso_tsap, z39_50, supdup, link,
      mtp, rje, remote_job, courier, ctf, efs, vmnet, aol, harvest, pm_dump, private,
      icmp_echo, icmp_echo_reply, icmp_unreachable, icmp_redirect, icmp_timestamp]
    why: guessed from the destination port
    proxy: >-
      if(dst.port in [80, 8080], 'http', if(dst.port == 443, 'tls', if(dst.port == 53, 'dns',
      if(dst.port == 21, 'ftp', if(dst.port == 20, 'ftp_data', if(dst.port == 22, 'ssh',
      if(dst.port == 23, 'telnet', if(dst.port == 25, 'smtp', if(dst.port == 110, 'pop3',
      if(dst.port == 143, 'imap', if(dst.port == 123, 'ntp', if(dst.port == 161, 'snmp',
      if(dst.port in [67, 68], 'dhcp', if(dst.port == 389, 'ldap', if(dst.port == 6667, 'irc',
      if(dst.port == 1812, 'radius',
      'other'))))))))))))))))
  connection.state:
    family: protocol
    about: how a connection opened and closed, in Bro's and Zeek's terms
    values: [SF, S0, S1, S2, S3, REJ, RSTO, RSTR, RSTOS0, RSTRH, SH, SHR, OTH]
    why: a last state does not say who closed or reset the connection
    proxy: >-
      if(protocol != 'tcp' or transaction.state in ['FIN', 'CLO'], 'SF',
      if(transaction.state in ['REQ', 'INT'], 'S0', if(transaction.state in ['ACC', 'CON'], 'S1',
      if(transaction.state == 'RST', if(fwd.packets > 2, 'RSTO', 'REJ'), 'OTH'))))
  transaction.state:
    family: protocol
    about: the last state that a flow reached, in Argus's terms
    values: [FIN, CON, INT, REQ, ACC, RST, CLO, TIM, ECO, ECR, URH, URN, URP, TXD, PAR, MAS, TST]
    why: inferred from how the connection opened and closed
    proxy: >-
      if(protocol != 'tcp', if(coalesce(bwd.payload.sum, 0) > 0, 'CON', 'INT'),
      if(connection.state == 'S0', 'REQ', if(connection.state in ['S1', 'OTH'], 'CON',
      if(connection.state in ['REJ', 'RSTO', 'RSTR', 'RSTOS0', 'RSTRH'], 'RST', 'FIN'))))

  # Shares of a row's packets. All of a flow's packets have its protocol and ports.
  flow.tcp.share: {family: protocol, unit: 1, about: share of packets that are TCP, aggregated: "protocol == 'tcp'"}
  flow.udp.share: {family: protocol, unit: 1, about: share of packets that are UDP, aggregated: "protocol == 'udp'"}
  flow.icmp.share: {family: protocol, unit: 1, about: share of packets that are ICMP, aggregated: "protocol == 'icmp'"}
  flow.igmp.share: {family: protocol, unit: 1, about: share of packets that are IGMP, aggregated: "protocol == 'igmp'"}
  flow.arp.share: {family: protocol, unit: 1, about: share of packets that are ARP, aggregated: "protocol == 'arp'"}
  flow.ip.share: {family: protocol, unit: 1, about: share of packets that have an IP layer, aggregated: "protocol != 'arp'"}
  flow.http.share: {family: protocol, unit: 1, about: share of packets that are HTTP, aggregated: ["coalesce(dst.port == 80, 0)", "coalesce(service == 'http', 0)"]}
  flow.tls.share: {family: protocol, unit: 1, about: share of packets that are HTTPS, aggregated: ["coalesce(dst.port == 443, 0)", "coalesce(service == 'tls', 0)"]}
  flow.dns.share: {family: protocol, unit: 1, about: share of packets that are DNS, aggregated: ["coalesce(dst.port == 53, 0)", "coalesce(service == 'dns', 0)"]}
  flow.telnet.share: {family: protocol, unit: 1, about: share of packets that are Telnet, aggregated: ["coalesce(dst.port == 23, 0)", "coalesce(service == 'telnet', 0)"]}
  flow.smtp.share: {family: protocol, unit: 1, about: share of packets that are SMTP, aggregated: ["coalesce(dst.port == 25, 0)", "coalesce(service == 'smtp', 0)"]}
  flow.ssh.share: {family: protocol, unit: 1, about: share of packets that are SSH, aggregated: ["coalesce(dst.port == 22, 0)", "coalesce(service == 'ssh', 0)"]}
  flow.irc.share: {family: protocol, unit: 1, about: share of packets that are IRC, aggregated: "coalesce(service == 'irc', 0)"}
  flow.dhcp.share: {family: protocol, unit: 1, about: share of packets that are DHCP, aggregated: ["coalesce(dst.port in [67, 68], 0)", "coalesce(service == 'dhcp', 0)"]}

  # Time
  flow.duration: {family: temporal, unit: s, about: first packet to last, exact: flow.iat.sum}
  fwd.iat.sum: {family: temporal, unit: s, about: first to last of the initiator's packets, aggregated: "if(fwd.packets > 1, fwd.iat.mean * (fwd.packets - 1), 0)"}
  fwd.iat.mean: {family: temporal, unit: s, about: mean gap between the initiator's packets, defined: fwd.packets > 1, aggregated: fwd.iat.sum / (fwd.packets - 1), proxy: flow.duration / (fwd.packets - 1), why: spreads them over the whole flow}
  fwd.iat.std: {family: temporal, unit: s, about: sample deviation of gaps between the initiator's packets, defined: fwd.packets > 2}
  fwd.iat.min: {family: temporal, unit: s, about: smallest gap between the initiator's packets, defined: fwd.packets > 1}
  fwd.iat.max: {family: temporal, unit: s, about: largest gap between the initiator's packets, defined: fwd.packets > 1}
  bwd.iat.sum: {family: temporal, unit: s, about: first to last of the responder's packets, aggregated: "if(bwd.packets > 1, bwd.iat.mean * (bwd.packets - 1), 0)"}
  bwd.iat.mean: {family: temporal, unit: s, about: mean gap between the responder's packets, defined: bwd.packets > 1, aggregated: bwd.iat.sum / (bwd.packets - 1), proxy: flow.duration / (bwd.packets - 1), why: spreads them over the whole flow}
  bwd.iat.std: {family: temporal, unit: s, about: sample deviation of gaps between the responder's packets, defined: bwd.packets > 2}
  bwd.iat.min: {family: temporal, unit: s, about: smallest gap between the responder's packets, defined: bwd.packets > 1}
  bwd.iat.max: {family: temporal, unit: s, about: largest gap between the responder's packets, defined: bwd.packets > 1}
  flow.iat.sum: {family: temporal, unit: s, about: first to last of all packets, exact: flow.duration, aggregated: "if(flow.packets > 1, flow.iat.mean * (flow.packets - 1), 0)"}
  flow.iat.mean: {family: temporal, unit: s, about: mean gap between all packets, defined: flow.packets > 1, aggregated: flow.iat.sum / (flow.packets - 1)}
  flow.iat.std: {family: temporal, unit: s, about: sample deviation of gaps between all packets, defined: flow.packets > 2}
  flow.iat.min: {family: temporal, unit: s, about: smallest gap between all packets, defined: flow.packets > 1}
  flow.iat.max: {family: temporal, unit: s, about: largest gap between all packets, defined: flow.packets > 1}
  flow.active.mean: {family: temporal, unit: s, about: mean burst between silences of over 5 s; 0 if there is none}
  flow.active.std: {family: temporal, unit: s, about: sample deviation of bursts between silences of over 5 s; 0 if there is none}
  flow.active.min: {family: temporal, unit: s, about: smallest burst between silences of over 5 s; 0 if there is none}
  flow.active.max: {family: temporal, unit: s, about: largest burst between silences of over 5 s; 0 if there is none}
  flow.idle.mean: {family: temporal, unit: s, about: mean silence of over 5 s; 0 if there is none}
  flow.idle.std: {family: temporal, unit: s, about: sample deviation of silences of over 5 s; 0 if there is none}
  flow.idle.min: {family: temporal, unit: s, about: smallest silence of over 5 s; 0 if there is none}
  flow.idle.max: {family: temporal, unit: s, about: largest silence of over 5 s; 0 if there is none, aggregated: "if(flow.packets > 1 and flow.iat.max > 5 s, flow.iat.max, 0)"}
  handshake.synack: {family: temporal, unit: s, about: SYN to SYN-ACK, defined: protocol == 'tcp'}
  handshake.ack: {family: temporal, unit: s, about: SYN-ACK to ACK, defined: protocol == 'tcp'}
  handshake.duration: {family: temporal, unit: s, about: SYN to the handshake's ACK, defined: protocol == 'tcp', aggregated: handshake.synack + handshake.ack}

  # Packet counts and rates
  fwd.packets: {family: count_rate, unit: packet, about: packets from the initiator, aggregated: flow.packets - bwd.packets}
  bwd.packets: {family: count_rate, unit: packet, about: packets from the responder, aggregated: flow.packets - fwd.packets}
  flow.packets: {family: count_rate, unit: packet, about: packets in both directions, aggregated: fwd.packets + bwd.packets}
  fwd.packets.rate: {family: count_rate, unit: packet/s, about: the initiator's packets over the flow's duration, defined: flow.duration > 0, aggregated: fwd.packets / flow.duration}
  bwd.packets.rate: {family: count_rate, unit: packet/s, about: the responder's packets over the flow's duration, defined: flow.duration > 0, aggregated: bwd.packets / flow.duration}
  flow.packets.rate: {family: count_rate, unit: packet/s, about: all packets over the flow's duration, defined: flow.duration > 0, aggregated: flow.packets / flow.duration}
  flow.gaps.rate: {family: count_rate, unit: packet/s, about: all packets but one over the flow's duration, defined: flow.duration > 0, aggregated: (flow.packets - 1) / flow.duration}
  flow.down_up_ratio: {family: count_rate, unit: 1, about: the responder's packets for each of the initiator's, defined: fwd.packets > 0, aggregated: bwd.packets / fwd.packets}
  fwd.data_packets: {family: count_rate, unit: packet, about: the initiator's packets that carry payload}
  bwd.data_packets: {family: count_rate, unit: packet, about: the responder's packets that carry payload}

  # Payload: the bytes above the TCP or UDP header
  fwd.payload.sum: {family: volume, unit: B, about: total payload of the initiator's packets, aggregated: "if(fwd.packets > 0, fwd.payload.mean * fwd.packets, 0)"}
  fwd.payload.mean: {family: volume, unit: B, about: mean payload of the initiator's packets, defined: fwd.packets > 0, aggregated: fwd.payload.sum / fwd.packets, proxy: [fwd.ip_bytes.mean, fwd.frame_bytes.mean], why: includes headers}
  fwd.payload.std: {family: volume, unit: B, about: sample deviation of payload of the initiator's packets, defined: fwd.packets > 1, proxy: [fwd.ip_bytes.std, fwd.frame_bytes.std], why: includes headers}
  fwd.payload.min: {family: volume, unit: B, about: smallest payload of the initiator's packets, defined: fwd.packets > 0, proxy: [fwd.ip_bytes.min, fwd.frame_bytes.min], why: includes headers}
  fwd.payload.max: {family: volume, unit: B, about: largest payload of the initiator's packets, defined: fwd.packets > 0, proxy: [fwd.ip_bytes.max, fwd.frame_bytes.max], why: includes headers}
  fwd.payload.rate: {family: count_rate, unit: B/s, about: total payload of the initiator's packets over the flow's duration, defined: flow.duration > 0, aggregated: fwd.payload.sum / flow.duration}
  bwd.payload.sum: {family: volume, unit: B, about: total payload of the responder's packets, aggregated: "if(bwd.packets > 0, bwd.payload.mean * bwd.packets, 0)"}
  bwd.payload.mean: {family: volume, unit: B, about: mean payload of the responder's packets, defined: bwd.packets > 0, aggregated: bwd.payload.sum / bwd.packets, proxy: [bwd.ip_bytes.mean, bwd.frame_bytes.mean], why: includes headers}
  bwd.payload.std: {family: volume, unit: B, about: sample deviation of payload of the responder's packets, defined: bwd.packets > 1, proxy: [bwd.ip_bytes.std, bwd.frame_bytes.std], why: includes headers}
  bwd.payload.min: {family: volume, unit: B, about: smallest payload of the responder's packets, defined: bwd.packets > 0, proxy: [bwd.ip_bytes.min, bwd.frame_bytes.min], why: includes headers}
  bwd.payload.max: {family: volume, unit: B, about: largest payload of the responder's packets, defined: bwd.packets > 0, proxy: [bwd.ip_bytes.max, bwd.frame_bytes.max], why: includes headers}
  bwd.payload.rate: {family: count_rate, unit: B/s, about: total payload of the responder's packets over the flow's duration, defined: flow.duration > 0, aggregated: bwd.payload.sum / flow.duration}
  flow.payload.sum: {family: volume, unit: B, about: total payload of all packets, aggregated: [fwd.payload.sum + bwd.payload.sum, "if(flow.packets > 0, flow.payload.mean * flow.packets, 0)"]}
  flow.payload.mean: {family: volume, unit: B, about: mean payload of all packets, aggregated: flow.payload.sum / flow.packets, proxy: [flow.ip_bytes.mean, flow.frame_bytes.mean], why: includes headers}
  flow.payload.std: {family: volume, unit: B, about: sample deviation of payload of all packets, defined: flow.packets > 1, aggregated: sqrt(flow.payload.variance), proxy: [flow.ip_bytes.std, flow.frame_bytes.std], why: includes headers}
  flow.payload.min: {family: volume, unit: B, about: smallest payload of all packets, aggregated: "if(bwd.packets > 0, least(fwd.payload.min, bwd.payload.min), fwd.payload.min)", proxy: [flow.ip_bytes.min, flow.frame_bytes.min], why: includes headers}
  flow.payload.max: {family: volume, unit: B, about: largest payload of all packets, aggregated: "greatest(fwd.payload.max, bwd.payload.max)", proxy: [flow.ip_bytes.max, flow.frame_bytes.max], why: includes headers}
  flow.payload.variance: {family: volume, unit: B^2, about: sample variance of payload of all packets, defined: flow.packets > 1, aggregated: flow.payload.std * flow.payload.std}
  flow.payload.rate: {family: count_rate, unit: B/s, about: total payload of all packets over the flow's duration, defined: flow.duration > 0, aggregated: flow.payload.sum / flow.duration}

  # IP bytes: payload with its transport and IP headers
  fwd.ip_bytes.sum: {family: volume, unit: B, about: total IP length of the initiator's packets, aggregated: "if(fwd.packets > 0, fwd.ip_bytes.mean * fwd.packets, 0)"}
  fwd.ip_bytes.mean: {family: volume, unit: B, about: mean IP length of the initiator's packets, defined: fwd.packets > 0, aggregated: fwd.ip_bytes.sum / fwd.packets, proxy: [fwd.frame_bytes.mean, fwd.payload.mean], why: measured at another layer}
  fwd.ip_bytes.std: {family: volume, unit: B, about: sample deviation of IP length of the initiator's packets, defined: fwd.packets > 1, proxy: [fwd.frame_bytes.std, fwd.payload.std], why: measured at another layer}
  fwd.ip_bytes.min: {family: volume, unit: B, about: smallest IP length of the initiator's packets, defined: fwd.packets > 0, proxy: [fwd.frame_bytes.min, fwd.payload.min], why: measured at another layer}
  fwd.ip_bytes.max: {family: volume, unit: B, about: largest IP length of the initiator's packets, defined: fwd.packets > 0, proxy: [fwd.frame_bytes.max, fwd.payload.max], why: measured at another layer}
  fwd.ip_bytes.rate: {family: count_rate, unit: B/s, about: total IP length of the initiator's packets over the flow's duration, defined: flow.duration > 0, aggregated: fwd.ip_bytes.sum / flow.duration}
  fwd.ip_bytes.load: {family: count_rate, unit: B/s, about: "fwd.ip_bytes.rate less one mean packet, as Argus reports it", defined: flow.duration > 0, aggregated: "if(fwd.packets > 0, fwd.ip_bytes.sum * (fwd.packets - 1) / fwd.packets, 0) / flow.duration"}
  bwd.ip_bytes.sum: {family: volume, unit: B, about: total IP length of the responder's packets, aggregated: "if(bwd.packets > 0, bwd.ip_bytes.mean * bwd.packets, 0)"}
  bwd.ip_bytes.mean: {family: volume, unit: B, about: mean IP length of the responder's packets, defined: bwd.packets > 0, aggregated: bwd.ip_bytes.sum / bwd.packets, proxy: [bwd.frame_bytes.mean, bwd.payload.mean], why: measured at another layer}
  bwd.ip_bytes.std: {family: volume, unit: B, about: sample deviation of IP length of the responder's packets, defined: bwd.packets > 1, proxy: [bwd.frame_bytes.std, bwd.payload.std], why: measured at another layer}
  bwd.ip_bytes.min: {family: volume, unit: B, about: smallest IP length of the responder's packets, defined: bwd.packets > 0, proxy: [bwd.frame_bytes.min, bwd.payload.min], why: measured at another layer}
  bwd.ip_bytes.max: {family: volume, unit: B, about: largest IP length of the responder's packets, defined: bwd.packets > 0, proxy: [bwd.frame_bytes.max, bwd.payload.max], why: measured at another layer}
  bwd.ip_bytes.rate: {family: count_rate, unit: B/s, about: total IP length of the responder's packets over the flow's duration, defined: flow.duration > 0, aggregated: bwd.ip_bytes.sum / flow.duration}
  bwd.ip_bytes.load: {family: count_rate, unit: B/s, about: "bwd.ip_bytes.rate less one mean packet, as Argus reports it", defined: flow.duration > 0, aggregated: "if(bwd.packets > 0, bwd.ip_bytes.sum * (bwd.packets - 1) / bwd.packets, 0) / flow.duration"}
  flow.ip_bytes.sum: {family: volume, unit: B, about: total IP length of all packets, aggregated: [fwd.ip_bytes.sum + bwd.ip_bytes.sum, "if(flow.packets > 0, flow.ip_bytes.mean * flow.packets, 0)"]}
  flow.ip_bytes.mean: {family: volume, unit: B, about: mean IP length of all packets, aggregated: flow.ip_bytes.sum / flow.packets, proxy: [flow.frame_bytes.mean, flow.payload.mean], why: measured at another layer}
  flow.ip_bytes.std: {family: volume, unit: B, about: sample deviation of IP length of all packets, defined: flow.packets > 1, aggregated: sqrt(flow.ip_bytes.variance), proxy: [flow.frame_bytes.std, flow.payload.std], why: measured at another layer}
  flow.ip_bytes.min: {family: volume, unit: B, about: smallest IP length of all packets, aggregated: "if(bwd.packets > 0, least(fwd.ip_bytes.min, bwd.ip_bytes.min), fwd.ip_bytes.min)", proxy: [flow.frame_bytes.min, flow.payload.min], why: measured at another layer}
  flow.ip_bytes.max: {family: volume, unit: B, about: largest IP length of all packets, aggregated: "greatest(fwd.ip_bytes.max, bwd.ip_bytes.max)", proxy: [flow.frame_bytes.max, flow.payload.max], why: measured at another layer}
  flow.ip_bytes.variance: {family: volume, unit: B^2, about: sample variance of IP length of all packets, defined: flow.packets > 1, aggregated: flow.ip_bytes.std * flow.ip_bytes.std}
  flow.ip_bytes.rate: {family: count_rate, unit: B/s, about: total IP length of all packets over the flow's duration, defined: flow.duration > 0, aggregated: flow.ip_bytes.sum / flow.duration}

  # Frame bytes: IP bytes with their link-layer header
  fwd.frame_bytes.sum: {family: volume, unit: B, about: total frame length of the initiator's packets, aggregated: "if(fwd.packets > 0, fwd.frame_bytes.mean * fwd.packets, 0)"}
  fwd.frame_bytes.mean: {family: volume, unit: B, about: mean frame length of the initiator's packets, defined: fwd.packets > 0, aggregated: fwd.frame_bytes.sum / fwd.packets, proxy: [fwd.ip_bytes.mean, fwd.payload.mean], why: leaves out headers}
  fwd.frame_bytes.std: {family: volume, unit: B, about: sample deviation of frame length of the initiator's packets, defined: fwd.packets > 1, proxy: [fwd.ip_bytes.std, fwd.payload.std], why: leaves out headers}
  fwd.frame_bytes.min: {family: volume, unit: B, about: smallest frame length of the initiator's packets, defined: fwd.packets > 0, proxy: [fwd.ip_bytes.min, fwd.payload.min], why: leaves out headers}
  fwd.frame_bytes.max: {family: volume, unit: B, about: largest frame length of the initiator's packets, defined: fwd.packets > 0, proxy: [fwd.ip_bytes.max, fwd.payload.max], why: leaves out headers}
  fwd.frame_bytes.rate: {family: count_rate, unit: B/s, about: total frame length of the initiator's packets over the flow's duration, defined: flow.duration > 0, aggregated: fwd.frame_bytes.sum / flow.duration}
  fwd.frame_bytes.load: {family: count_rate, unit: B/s, about: "fwd.frame_bytes.rate less one mean packet, as Argus reports it", defined: flow.duration > 0, aggregated: "if(fwd.packets > 0, fwd.frame_bytes.sum * (fwd.packets - 1) / fwd.packets, 0) / flow.duration"}
  bwd.frame_bytes.sum: {family: volume, unit: B, about: total frame length of the responder's packets, aggregated: "if(bwd.packets > 0, bwd.frame_bytes.mean * bwd.packets, 0)"}
  bwd.frame_bytes.mean: {family: volume, unit: B, about: mean frame length of the responder's packets, defined: bwd.packets > 0, aggregated: bwd.frame_bytes.sum / bwd.packets, proxy: [bwd.ip_bytes.mean, bwd.payload.mean], why: leaves out headers}
  bwd.frame_bytes.std: {family: volume, unit: B, about: sample deviation of frame length of the responder's packets, defined: bwd.packets > 1, proxy: [bwd.ip_bytes.std, bwd.payload.std], why: leaves out headers}
  bwd.frame_bytes.min: {family: volume, unit: B, about: smallest frame length of the responder's packets, defined: bwd.packets > 0, proxy: [bwd.ip_bytes.min, bwd.payload.min], why: leaves out headers}
  bwd.frame_bytes.max: {family: volume, unit: B, about: largest frame length of the responder's packets, defined: bwd.packets > 0, proxy: [bwd.ip_bytes.max, bwd.payload.max], why: leaves out headers}
  bwd.frame_bytes.rate: {family: count_rate, unit: B/s, about: total frame length of the responder's packets over the flow's duration, defined: flow.duration > 0, aggregated: bwd.frame_bytes.sum / flow.duration}
  bwd.frame_bytes.load: {family: count_rate, unit: B/s, about: "bwd.frame_bytes.rate less one mean packet, as Argus reports it", defined: flow.duration > 0, aggregated: "if(bwd.packets > 0, bwd.frame_bytes.sum * (bwd.packets - 1) / bwd.packets, 0) / flow.duration"}
  flow.frame_bytes.sum: {family: volume, unit: B, about: total frame length of all packets, aggregated: [fwd.frame_bytes.sum + bwd.frame_bytes.sum, "if(flow.packets > 0, flow.frame_bytes.mean * flow.packets, 0)"]}
  flow.frame_bytes.mean: {family: volume, unit: B, about: mean frame length of all packets, aggregated: flow.frame_bytes.sum / flow.packets, proxy: [flow.ip_bytes.mean, flow.payload.mean], why: leaves out headers}
  flow.frame_bytes.std: {family: volume, unit: B, about: sample deviation of frame length of all packets, defined: flow.packets > 1, aggregated: sqrt(flow.frame_bytes.variance), proxy: [flow.ip_bytes.std, flow.payload.std], why: leaves out headers}
  flow.frame_bytes.min: {family: volume, unit: B, about: smallest frame length of all packets, aggregated: "if(bwd.packets > 0, least(fwd.frame_bytes.min, bwd.frame_bytes.min), fwd.frame_bytes.min)", proxy: [flow.ip_bytes.min, flow.payload.min], why: leaves out headers}
  flow.frame_bytes.max: {family: volume, unit: B, about: largest frame length of all packets, aggregated: "greatest(fwd.frame_bytes.max, bwd.frame_bytes.max)", proxy: [flow.ip_bytes.max, flow.payload.max], why: leaves out headers}
  flow.frame_bytes.variance: {family: volume, unit: B^2, about: sample variance of frame length of all packets, defined: flow.packets > 1, aggregated: flow.frame_bytes.std * flow.frame_bytes.std}
  flow.frame_bytes.rate: {family: count_rate, unit: B/s, about: total frame length of all packets over the flow's duration, defined: flow.duration > 0, aggregated: flow.frame_bytes.sum / flow.duration}

  # Headers
  fwd.ttl: {family: header, unit: hop, about: time to live of the initiator's packets, defined: fwd.packets > 0}
  fwd.header.sum: {family: header, unit: B, about: total transport header length of the initiator's packets}
  fwd.header.min: {family: header, unit: B, about: shortest transport header of the initiator's packets, defined: fwd.packets > 0}
  fwd.window.first: {family: header, unit: B, about: unscaled TCP window in the first of the initiator's packets, defined: protocol == 'tcp'}
  fwd.window.last: {family: header, unit: B, about: unscaled TCP window in the last of the initiator's packets, defined: protocol == 'tcp'}
  bwd.ttl: {family: header, unit: hop, about: time to live of the responder's packets, defined: bwd.packets > 0}
  bwd.header.sum: {family: header, unit: B, about: total transport header length of the responder's packets}
  bwd.header.min: {family: header, unit: B, about: shortest transport header of the responder's packets, defined: bwd.packets > 0}
  bwd.window.first: {family: header, unit: B, about: unscaled TCP window in the first of the responder's packets, defined: protocol == 'tcp' and bwd.packets > 0}
  bwd.window.last: {family: header, unit: B, about: unscaled TCP window in the last of the responder's packets, defined: protocol == 'tcp' and bwd.packets > 0}
  flow.ttl.mean: {family: header, unit: hop, about: mean time to live of all packets, proxy: "(fwd.ttl * fwd.packets + if(bwd.packets > 0, bwd.ttl * bwd.packets, 0)) / flow.packets", why: takes each side's time to live as constant}
  flow.header.mean: {family: header, unit: B, about: mean transport header length of all packets, aggregated: (fwd.header.sum + bwd.header.sum) / flow.packets}

  # TCP flags; 0 for other protocols
  fwd.syn.count: {family: header, unit: packet, about: the initiator's packets with SYN set}
  bwd.syn.count: {family: header, unit: packet, about: the responder's packets with SYN set}
  flow.syn.count: {family: header, unit: packet, about: all packets with SYN set, aggregated: [fwd.syn.count + bwd.syn.count, flow.syn.share * flow.packets]}
  flow.syn.share: {family: header, unit: 1, about: share of packets with SYN set, aggregated: flow.syn.count / flow.packets}
  flow.syn.first: {family: header, unit: 1, about: whether the first packet has SYN set}
  fwd.ack.count: {family: header, unit: packet, about: the initiator's packets with ACK set}
  bwd.ack.count: {family: header, unit: packet, about: the responder's packets with ACK set}
  flow.ack.count: {family: header, unit: packet, about: all packets with ACK set, aggregated: [fwd.ack.count + bwd.ack.count, flow.ack.share * flow.packets]}
  flow.ack.share: {family: header, unit: 1, about: share of packets with ACK set, aggregated: flow.ack.count / flow.packets}
  flow.ack.first: {family: header, unit: 1, about: whether the first packet has ACK set}
  fwd.fin.count: {family: header, unit: packet, about: the initiator's packets with FIN set}
  bwd.fin.count: {family: header, unit: packet, about: the responder's packets with FIN set}
  flow.fin.count: {family: header, unit: packet, about: all packets with FIN set, aggregated: [fwd.fin.count + bwd.fin.count, flow.fin.share * flow.packets]}
  flow.fin.share: {family: header, unit: 1, about: share of packets with FIN set, aggregated: flow.fin.count / flow.packets}
  flow.fin.first: {family: header, unit: 1, about: whether the first packet has FIN set}
  fwd.rst.count: {family: header, unit: packet, about: the initiator's packets with RST set}
  bwd.rst.count: {family: header, unit: packet, about: the responder's packets with RST set}
  flow.rst.count: {family: header, unit: packet, about: all packets with RST set, aggregated: [fwd.rst.count + bwd.rst.count, flow.rst.share * flow.packets]}
  flow.rst.share: {family: header, unit: 1, about: share of packets with RST set, aggregated: flow.rst.count / flow.packets}
  flow.rst.first: {family: header, unit: 1, about: whether the first packet has RST set}
  fwd.psh.count: {family: header, unit: packet, about: the initiator's packets with PSH set}
  bwd.psh.count: {family: header, unit: packet, about: the responder's packets with PSH set}
  flow.psh.count: {family: header, unit: packet, about: all packets with PSH set, aggregated: [fwd.psh.count + bwd.psh.count, flow.psh.share * flow.packets]}
  flow.psh.share: {family: header, unit: 1, about: share of packets with PSH set, aggregated: flow.psh.count / flow.packets}
  flow.psh.first: {family: header, unit: 1, about: whether the first packet has PSH set}
  fwd.urg.count: {family: header, unit: packet, about: the initiator's packets with URG set}
  bwd.urg.count: {family: header, unit: packet, about: the responder's packets with URG set}
  flow.urg.count: {family: header, unit: packet, about: all packets with URG set, aggregated: [fwd.urg.count + bwd.urg.count, flow.urg.share * flow.packets]}
  flow.urg.share: {family: header, unit: 1, about: share of packets with URG set, aggregated: flow.urg.count / flow.packets}
  flow.urg.first: {family: header, unit: 1, about: whether the first packet has URG set}
  fwd.ece.count: {family: header, unit: packet, about: the initiator's packets with ECE set}
  bwd.ece.count: {family: header, unit: packet, about: the responder's packets with ECE set}
  flow.ece.count: {family: header, unit: packet, about: all packets with ECE set, aggregated: [fwd.ece.count + bwd.ece.count, flow.ece.share * flow.packets]}
  flow.ece.share: {family: header, unit: 1, about: share of packets with ECE set, aggregated: flow.ece.count / flow.packets}
  flow.ece.first: {family: header, unit: 1, about: whether the first packet has ECE set}
  fwd.cwr.count: {family: header, unit: packet, about: the initiator's packets with CWR set}
  bwd.cwr.count: {family: header, unit: packet, about: the responder's packets with CWR set}
  flow.cwr.count: {family: header, unit: packet, about: all packets with CWR set, aggregated: [fwd.cwr.count + bwd.cwr.count, flow.cwr.share * flow.packets]}
  flow.cwr.share: {family: header, unit: 1, about: share of packets with CWR set, aggregated: flow.cwr.count / flow.packets}
  flow.cwr.first: {family: header, unit: 1, about: whether the first packet has CWR set}

  # Errors
  fwd.retransmissions: {family: error, unit: packet, about: the initiator's packets that were sent again or dropped}
  bwd.retransmissions: {family: error, unit: packet, about: the responder's packets that were sent again or dropped}
  flow.retransmissions: {family: error, unit: packet, about: all packets that were sent again or dropped, aggregated: fwd.retransmissions + bwd.retransmissions}
  flow.wrong_fragments: {family: error, unit: packet, about: malformed IP fragments}

  # Content
  http.transactions: {family: content, unit: 1, about: HTTP requests in the connection}
  http.response_body: {family: content, unit: B, about: size of the HTTP response's body}

  # Other connections of the last 2 s, this one included
  flow.land: {family: host, unit: 1, about: whether both ends have the same address and port, exact: "src.address == dst.address and coalesce(src.port, 0) == coalesce(dst.port, 0)"}
  dst_host.connections: {family: host, unit: connection, about: connections to the same host, proxy: dst_host.last100.connections, why: "the last 100 flows, not the last 2 s"}
  service.connections: {family: host, unit: connection, about: connections to the same service on any host}
  dst_service.connections: {family: host, unit: connection, about: connections to the same service on the same host, aggregated: dst_host.connections * dst_host.same_service.share}
  dst_host.same_service.share: {family: host, unit: 1, about: share of dst_host.connections that are to the same service, aggregated: dst_service.connections / dst_host.connections}
  dst_host.syn_error.share: {family: host, unit: 1, about: share of dst_host.connections whose handshake or close was left unfinished}
  dst_host.rejected.share: {family: host, unit: 1, about: share of dst_host.connections that were rejected or reset}
  service.syn_error.share: {family: host, unit: 1, about: share of service.connections whose handshake or close was left unfinished}
  service.rejected.share: {family: host, unit: 1, about: share of service.connections that were rejected or reset}
  src_host.connections: {family: host, unit: connection, about: connections from the same host}
  host_pair.connections: {family: host, unit: connection, about: connections from the same host to the same host}
  src_dport.connections: {family: host, unit: connection, about: connections from the same host to the same port}
  dst_sport.connections: {family: host, unit: connection, about: connections from the same port to the same host}

  # Other connections among the last 100, this one included
  dst_host.last100.connections: {family: host, unit: connection, about: connections to the same host, proxy: dst_host.connections, why: "the last 2 s, not the last 100 flows"}
  service.last100.connections: {family: host, unit: connection, about: connections to the same service on any host}
  dst_service.last100.connections: {family: host, unit: connection, about: connections to the same service on the same host, aggregated: dst_host.last100.connections * dst_host.last100.same_service.share}
  src_service.last100.connections: {family: host, unit: connection, about: connections from the same host to the same service}
  dst_sport.last100.connections: {family: host, unit: connection, about: connections from the same port to the same host, aggregated: dst_host.last100.connections * dst_host.last100.same_src_port.share}
  dst_host.last100.same_service.share: {family: host, unit: 1, about: share of dst_host.last100.connections that are to the same service, aggregated: dst_service.last100.connections / dst_host.last100.connections}
  dst_host.last100.syn_error.share: {family: host, unit: 1, about: share of dst_host.last100.connections whose handshake or close was left unfinished}
  dst_host.last100.rejected.share: {family: host, unit: 1, about: share of dst_host.last100.connections that were rejected or reset}
  service.last100.syn_error.share: {family: host, unit: 1, about: share of service.last100.connections whose handshake or close was left unfinished}
  service.last100.rejected.share: {family: host, unit: 1, about: share of service.last100.connections that were rejected or reset}
  dst_host.last100.same_src_port.share: {family: host, unit: 1, about: share of dst_host.last100.connections that are from the same port, aggregated: dst_sport.last100.connections / dst_host.last100.connections}

  # One packet
  packet.gap: {family: temporal, unit: s, about: "time since the capture's previous packet, of any flow", proxy: flow.iat.mean, why: the mean gap within one flow}
  packet.tcp.gap: {family: temporal, unit: s, about: time since its TCP stream's previous packet, proxy: "if(protocol == 'tcp', flow.iat.mean, null)", why: a flow's mean packet stands in for one packet}
  packet.tcp.elapsed: {family: temporal, unit: s, about: time since its TCP stream's first packet, proxy: "if(protocol == 'tcp', flow.duration, null)", why: a flow's last packet stands in for one packet}
  packet.udp.gap: {family: temporal, unit: s, about: time since its UDP stream's previous packet, proxy: "if(protocol == 'udp', flow.iat.mean, null)", why: a flow's mean packet stands in for one packet}
  packet.udp.elapsed: {family: temporal, unit: s, about: time since its UDP stream's first packet, proxy: "if(protocol == 'udp', flow.duration, null)", why: a flow's last packet stands in for one packet}
  packet.payload: {family: volume, unit: B, about: bytes above the TCP or UDP header, proxy: [packet.link_payload, packet.ip_bytes, packet.frame_bytes, packet.capture_bytes, flow.payload.mean, flow.ip_bytes.mean, flow.frame_bytes.mean], why: "another layer, or a flow's mean packet"}
  packet.ip_bytes: {family: volume, unit: B, about: length of the IP packet, proxy: [packet.link_payload, packet.frame_bytes, packet.capture_bytes, flow.ip_bytes.mean, flow.frame_bytes.mean, flow.payload.mean], why: "another layer, or a flow's mean packet"}
  packet.udp.length: {family: volume, unit: B, about: UDP payload with its header, exact: "if(protocol == 'udp', packet.payload + 8 B, null)"}
  packet.link_payload: {family: volume, unit: B, about: the frame less its link-layer header and checksum}
  packet.frame_bytes: {family: volume, unit: B, about: length of the frame, proxy: [packet.ip_bytes, packet.capture_bytes, flow.frame_bytes.mean, flow.ip_bytes.mean, flow.payload.mean], why: "another layer, or a flow's mean packet"}
  packet.capture_bytes: {family: volume, unit: B, about: "the frame with the header that the capture adds, such as radiotap", proxy: [packet.frame_bytes, flow.frame_bytes.mean, flow.ip_bytes.mean, flow.payload.mean], why: "another layer, or a flow's mean packet"}
  packet.header: {family: header, unit: B, about: length of the transport header, proxy: flow.header.mean, why: a flow's mean packet stands in for one packet}
  packet.tcp.payload: {family: volume, unit: B, about: packet.payload; missing unless TCP, exact: "if(protocol == 'tcp', packet.payload, null)"}
  packet.tcp.header: {family: header, unit: B, about: packet.header; missing unless TCP, exact: "if(protocol == 'tcp', packet.header, null)"}
  packet.dst.port: {family: protocol, unit: 1, about: transport port of this packet's receiver, exact: "coalesce(packet.tcp.dst.port, packet.udp.dst.port)"}
  packet.tcp.dst.port: {family: protocol, unit: 1, about: packet.dst.port; missing unless TCP, proxy: tcp.dst.port, why: a flow's first packet stands in for one packet}
  packet.udp.dst.port: {family: protocol, unit: 1, about: packet.dst.port; missing unless UDP, proxy: udp.dst.port, why: a flow's first packet stands in for one packet}
  packet.ttl: {family: header, unit: hop, about: IP time to live, proxy: [flow.ttl.mean, fwd.ttl], why: a flow's mean packet stands in for one packet}
  packet.window: {family: header, unit: B, about: unscaled TCP window, proxy: fwd.window.first, why: a flow's first packet stands in for one packet}
  packet.syn: {family: header, unit: 1, about: whether SYN is set; missing unless TCP, proxy: [flow.syn.share, flow.syn.first], why: a flow's mean or first packet stands in for one packet}
  packet.ack: {family: header, unit: 1, about: whether ACK is set; missing unless TCP, proxy: [flow.ack.share, flow.ack.first], why: a flow's mean or first packet stands in for one packet}
  packet.fin: {family: header, unit: 1, about: whether FIN is set; missing unless TCP, proxy: [flow.fin.share, flow.fin.first], why: a flow's mean or first packet stands in for one packet}
  packet.rst: {family: header, unit: 1, about: whether RST is set; missing unless TCP, proxy: [flow.rst.share, flow.rst.first], why: a flow's mean or first packet stands in for one packet}
  packet.psh: {family: header, unit: 1, about: whether PSH is set; missing unless TCP, proxy: [flow.psh.share, flow.psh.first], why: a flow's mean or first packet stands in for one packet}
  packet.urg: {family: header, unit: 1, about: whether URG is set; missing unless TCP, proxy: [flow.urg.share, flow.urg.first], why: a flow's mean or first packet stands in for one packet}
  packet.ece: {family: header, unit: 1, about: whether ECE is set; missing unless TCP, proxy: [flow.ece.share, flow.ece.first], why: a flow's mean or first packet stands in for one packet}
  packet.cwr: {family: header, unit: 1, about: whether CWR is set; missing unless TCP, proxy: [flow.cwr.share, flow.cwr.first], why: a flow's mean or first packet stands in for one packet}
  packet.retransmission: {family: error, unit: 1, about: whether the TCP segment was sent before, proxy: flow.retransmissions / flow.packets, why: a flow's mean packet stands in for one packet}

  # 802.11 frames and their radio
  wlan.type: {family: wireless, values: [management, control, data, extension], about: frame type}
  wlan.subtype: {family: wireless, values: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15], about: "frame subtype, whose meaning depends on the type"}
  wlan.ds: {family: wireless, values: [direct, to_ds, from_ds, bridged], about: "whether the frame goes to or comes from the distribution system"}
  wlan.downlink: {family: wireless, unit: 1, about: whether an access point is relaying the frame to a station, exact: wlan.ds == 'from_ds'}
  wlan.nav: {family: wireless, unit: s, about: "the Duration field: how long the sender reserves the medium"}
  wlan.more_fragments: {family: wireless, unit: 1, about: the More Fragments bit}
  wlan.retry: {family: wireless, unit: 1, about: the Retry bit}
  wlan.power_save: {family: wireless, unit: 1, about: the Power Management bit}
  wlan.more_data: {family: wireless, unit: 1, about: the More Data bit}
  wlan.protected: {family: wireless, unit: 1, about: the Protected Frame bit}
  wlan.order: {family: wireless, unit: 1, about: the Order bit}
  wlan.bad_checksum: {family: wireless, unit: 1, about: whether the frame check sequence is wrong}
  wlan.beacon_interval: {family: wireless, unit: 1, about: "time between beacons, in units of 1,024 us"}
  wlan.ess: {family: wireless, unit: 1, about: whether the sender announces an infrastructure network}
  wlan.ibss: {family: wireless, unit: 1, about: whether the sender announces an ad hoc network}
  wlan.reason: {family: wireless, unit: 1, about: reason code of a deauthentication or disassociation}
  wlan.eapol.type: {family: wireless, unit: 1, about: EAPOL packet type}
  wlan.eapol.length: {family: wireless, unit: B, about: length of the EAPOL body}
  wlan.eapol.key_length: {family: wireless, unit: B, about: length of the pairwise key being agreed}
  radio.frequency: {family: wireless, unit: MHz, about: centre frequency of the channel}
  radio.channel: {family: wireless, unit: 1, about: channel number}
  radio.rate: {family: wireless, unit: bit/s, about: data rate that the frame was sent at}
  radio.signal: {family: wireless, unit: dBm, about: received signal strength}
  radio.airtime: {family: wireless, unit: s, about: how long the frame took to send}
  radio.cck: {family: wireless, unit: 1, about: whether the channel uses CCK}
  radio.ofdm: {family: wireless, unit: 1, about: whether the channel uses OFDM}

rows:
  packet:
    groups:
      # A dataset may widen `flow` to a link. TCP's own statistics stay with `connection`.
      flow: &five_tuple
        between: [[src.address, "coalesce(src.port, 0)"], [dst.address, "coalesce(packet.dst.port, 0)"]]
        by: [protocol]
        idle: 120 s
      connection: *five_tuple
    # Each proxy serves rows that cannot be grouped, such as a shuffled sample.
    derived:
      packet.dst.port: {exact: dst.port}
      dst.port:
        - {aggregated: first(packet.dst.port), over: connection}
        - {proxy: packet.dst.port, why: a reply goes to the initiator's port}
      flow.land: {exact: "src.address == dst.address and coalesce(src.port, 0) == coalesce(packet.dst.port, 0)"}
      flow.duration:
        - {aggregated: sum(gap()), over: flow}
        - {proxy: packet.gap, why: &gap the gap before one packet stands in for its flow's timing}
      fwd.packets: {aggregated: count(), over: flow, where: fwd}
      bwd.packets: {aggregated: count(), over: flow, where: bwd}
      flow.packets: {aggregated: count(), over: flow}
      flow.packets.rate:
        - {aggregated: flow.packets / flow.duration}
        - {proxy: 1 / packet.gap, why: *gap}
      fwd.iat.sum: {aggregated: sum(gap()), over: flow, where: fwd}
      fwd.iat.mean: {aggregated: mean(gap()), over: flow, where: fwd}
      fwd.iat.std: {aggregated: std(gap()), over: flow, where: fwd}
      fwd.iat.min: {aggregated: min(gap()), over: flow, where: fwd}
      fwd.iat.max: {aggregated: max(gap()), over: flow, where: fwd}
      bwd.iat.sum: {aggregated: sum(gap()), over: flow, where: bwd}
      bwd.iat.mean: {aggregated: mean(gap()), over: flow, where: bwd}
      bwd.iat.std: {aggregated: std(gap()), over: flow, where: bwd}
      bwd.iat.min: {aggregated: min(gap()), over: flow, where: bwd}
      bwd.iat.max: {aggregated: max(gap()), over: flow, where: bwd}
      flow.iat.mean:
        - {aggregated: mean(gap()), over: flow}
        - {proxy: packet.gap, why: *gap}
      flow.iat.std: {aggregated: std(gap()), over: flow}
      flow.iat.min:
        - {aggregated: min(gap()), over: flow}
        - {proxy: packet.gap, why: *gap}
      flow.iat.max:
        - {aggregated: max(gap()), over: flow}
        - {proxy: packet.gap, why: *gap}
      fwd.payload.sum:
        - {aggregated: sum(packet.payload), over: flow, where: fwd}
        - {proxy: "if(wlan.downlink, 0, packet.link_payload)", why: &side one frame stands in for its flow; downlink frames count as the responder's}
      fwd.payload.mean:
        - {aggregated: mean(packet.payload), over: flow, where: fwd}
        - {proxy: "if(wlan.downlink, 0, packet.link_payload)", why: *side}
      fwd.payload.std: {aggregated: std(packet.payload), over: flow, where: fwd}
      fwd.payload.min:
        - {aggregated: min(packet.payload), over: flow, where: fwd}
        - {proxy: "if(wlan.downlink, 0, packet.link_payload)", why: *side}
      fwd.payload.max:
        - {aggregated: max(packet.payload), over: flow, where: fwd}
        - {proxy: "if(wlan.downlink, 0, packet.link_payload)", why: *side}
      bwd.payload.sum:
        - {aggregated: sum(packet.payload), over: flow, where: bwd}
        - {proxy: "if(wlan.downlink, packet.link_payload, 0)", why: *side}
      bwd.payload.mean:
        - {aggregated: mean(packet.payload), over: flow, where: bwd}
        - {proxy: "if(wlan.downlink, packet.link_payload, 0)", why: *side}
      bwd.payload.std: {aggregated: std(packet.payload), over: flow, where: bwd}
      bwd.payload.min:
        - {aggregated: min(packet.payload), over: flow, where: bwd}
        - {proxy: "if(wlan.downlink, packet.link_payload, 0)", why: *side}
      bwd.payload.max:
        - {aggregated: max(packet.payload), over: flow, where: bwd}
        - {proxy: "if(wlan.downlink, packet.link_payload, 0)", why: *side}
      flow.payload.sum:
        - {aggregated: sum(packet.payload), over: flow}
        - {proxy: packet.payload, why: &one one packet stands in for its flow}
        - {proxy: packet.link_payload, why: &body one frame's body stands in for its flow}
      flow.payload.mean:
        - {aggregated: mean(packet.payload), over: flow}
        - {proxy: packet.payload, why: *one}
        - {proxy: packet.link_payload, why: *body}
      flow.payload.std: {aggregated: std(packet.payload), over: flow}
      flow.payload.min:
        - {aggregated: min(packet.payload), over: flow}
        - {proxy: packet.payload, why: *one}
        - {proxy: packet.link_payload, why: *body}
      flow.payload.max:
        - {aggregated: max(packet.payload), over: flow}
        - {proxy: packet.payload, why: *one}
        - {proxy: packet.link_payload, why: *body}
      fwd.ip_bytes.sum:
        - {aggregated: sum(packet.ip_bytes), over: flow, where: fwd}
        - {proxy: "if(wlan.downlink, 0, packet.link_payload)", why: *side}
      fwd.ip_bytes.mean:
        - {aggregated: mean(packet.ip_bytes), over: flow, where: fwd}
        - {proxy: "if(wlan.downlink, 0, packet.link_payload)", why: *side}
      fwd.ip_bytes.std: {aggregated: std(packet.ip_bytes), over: flow, where: fwd}
      fwd.ip_bytes.min:
        - {aggregated: min(packet.ip_bytes), over: flow, where: fwd}
        - {proxy: "if(wlan.downlink, 0, packet.link_payload)", why: *side}
      fwd.ip_bytes.max:
        - {aggregated: max(packet.ip_bytes), over: flow, where: fwd}
        - {proxy: "if(wlan.downlink, 0, packet.link_payload)", why: *side}
      bwd.ip_bytes.sum:
        - {aggregated: sum(packet.ip_bytes), over: flow, where: bwd}
        - {proxy: "if(wlan.downlink, packet.link_payload, 0)", why: *side}
      bwd.ip_bytes.mean:
        - {aggregated: mean(packet.ip_bytes), over: flow, where: bwd}
        - {proxy: "if(wlan.downlink, packet.link_payload, 0)", why: *side}
      bwd.ip_bytes.std: {aggregated: std(packet.ip_bytes), over: flow, where: bwd}
      bwd.ip_bytes.min:
        - {aggregated: min(packet.ip_bytes), over: flow, where: bwd}
        - {proxy: "if(wlan.downlink, packet.link_payload, 0)", why: *side}
      bwd.ip_bytes.max:
        - {aggregated: max(packet.ip_bytes), over: flow, where: bwd}
        - {proxy: "if(wlan.downlink, packet.link_payload, 0)", why: *side}
      flow.ip_bytes.sum:
        - {aggregated: sum(packet.ip_bytes), over: flow}
        - {proxy: packet.ip_bytes, why: *one}
        - {proxy: packet.link_payload, why: *body}
      flow.ip_bytes.mean:
        - {aggregated: mean(packet.ip_bytes), over: flow}
        - {proxy: packet.ip_bytes, why: *one}
        - {proxy: packet.link_payload, why: *body}
      flow.ip_bytes.std: {aggregated: std(packet.ip_bytes), over: flow}
      flow.ip_bytes.min:
        - {aggregated: min(packet.ip_bytes), over: flow}
        - {proxy: packet.ip_bytes, why: *one}
        - {proxy: packet.link_payload, why: *body}
      flow.ip_bytes.max:
        - {aggregated: max(packet.ip_bytes), over: flow}
        - {proxy: packet.ip_bytes, why: *one}
        - {proxy: packet.link_payload, why: *body}
      fwd.frame_bytes.sum:
        - {aggregated: sum(packet.frame_bytes), over: flow, where: fwd}
        - {proxy: "if(wlan.downlink, 0, packet.frame_bytes)", why: *side}
      fwd.frame_bytes.mean:
        - {aggregated: mean(packet.frame_bytes), over: flow, where: fwd}
        - {proxy: "if(wlan.downlink, 0, packet.frame_bytes)", why: *side}
      fwd.frame_bytes.std: {aggregated: std(packet.frame_bytes), over: flow, where: fwd}
      fwd.frame_bytes.min:
        - {aggregated: min(packet.frame_bytes), over: flow, where: fwd}
        - {proxy: "if(wlan.downlink, 0, packet.frame_bytes)", why: *side}
      fwd.frame_bytes.max:
        - {aggregated: max(packet.frame_bytes), over: flow, where: fwd}
        - {proxy: "if(wlan.downlink, 0, packet.frame_bytes)", why: *side}
      bwd.frame_bytes.sum:
        - {aggregated: sum(packet.frame_bytes), over: flow, where: bwd}
        - {proxy: "if(wlan.downlink, packet.frame_bytes, 0)", why: *side}
      bwd.frame_bytes.mean:
        - {aggregated: mean(packet.frame_bytes), over: flow, where: bwd}
        - {proxy: "if(wlan.downlink, packet.frame_bytes, 0)", why: *side}
      bwd.frame_bytes.std: {aggregated: std(packet.frame_bytes), over: flow, where: bwd}
      bwd.frame_bytes.min:
        - {aggregated: min(packet.frame_bytes), over: flow, where: bwd}
        - {proxy: "if(wlan.downlink, packet.frame_bytes, 0)", why: *side}
      bwd.frame_bytes.max:
        - {aggregated: max(packet.frame_bytes), over: flow, where: bwd}
        - {proxy: "if(wlan.downlink, packet.frame_bytes, 0)", why: *side}
      flow.frame_bytes.sum:
        - {aggregated: sum(packet.frame_bytes), over: flow}
        - {proxy: packet.frame_bytes, why: *one}
      flow.frame_bytes.mean:
        - {aggregated: mean(packet.frame_bytes), over: flow}
        - {proxy: packet.frame_bytes, why: *one}
      flow.frame_bytes.std: {aggregated: std(packet.frame_bytes), over: flow}
      flow.frame_bytes.min:
        - {aggregated: min(packet.frame_bytes), over: flow}
        - {proxy: packet.frame_bytes, why: *one}
      flow.frame_bytes.max:
        - {aggregated: max(packet.frame_bytes), over: flow}
        - {proxy: packet.frame_bytes, why: *one}
      fwd.data_packets: {aggregated: sum(packet.payload > 0), over: flow, where: fwd}
      fwd.ttl: {aggregated: last(packet.ttl), over: connection, where: fwd}
      fwd.header.sum: {aggregated: sum(packet.header), over: connection, where: fwd}
      fwd.header.min: {aggregated: min(packet.header), over: connection, where: fwd}
      fwd.window.first: {aggregated: first(packet.window), over: connection, where: fwd}
      fwd.window.last: {aggregated: last(packet.window), over: connection, where: fwd}
      fwd.retransmissions: {aggregated: sum(packet.retransmission), over: connection, where: fwd}
      bwd.data_packets: {aggregated: sum(packet.payload > 0), over: flow, where: bwd}
      bwd.ttl: {aggregated: last(packet.ttl), over: connection, where: bwd}
      bwd.header.sum: {aggregated: sum(packet.header), over: connection, where: bwd}
      bwd.header.min: {aggregated: min(packet.header), over: connection, where: bwd}
      bwd.window.first: {aggregated: first(packet.window), over: connection, where: bwd}
      bwd.window.last: {aggregated: last(packet.window), over: connection, where: bwd}
      bwd.retransmissions: {aggregated: sum(packet.retransmission), over: connection, where: bwd}
      flow.ttl.mean:
        - {aggregated: mean(packet.ttl), over: connection}
        - {proxy: packet.ttl, why: *one}
      fwd.syn.count: {aggregated: sum(packet.syn), over: connection, where: fwd}
      bwd.syn.count: {aggregated: sum(packet.syn), over: connection, where: bwd}
      flow.syn.share: {aggregated: "mean(coalesce(packet.syn, 0))", over: connection}
      flow.syn.first:
        - {aggregated: "first(coalesce(packet.syn, 0))", over: connection}
        - {proxy: "coalesce(packet.syn, 0)", why: *one}
      fwd.ack.count: {aggregated: sum(packet.ack), over: connection, where: fwd}
      bwd.ack.count: {aggregated: sum(packet.ack), over: connection, where: bwd}
      flow.ack.share: {aggregated: "mean(coalesce(packet.ack, 0))", over: connection}
      flow.ack.first:
        - {aggregated: "first(coalesce(packet.ack, 0))", over: connection}
        - {proxy: "coalesce(packet.ack, 0)", why: *one}
      fwd.fin.count: {aggregated: sum(packet.fin), over: connection, where: fwd}
      bwd.fin.count: {aggregated: sum(packet.fin), over: connection, where: bwd}
      flow.fin.share: {aggregated: "mean(coalesce(packet.fin, 0))", over: connection}
      flow.fin.first:
        - {aggregated: "first(coalesce(packet.fin, 0))", over: connection}
        - {proxy: "coalesce(packet.fin, 0)", why: *one}
      fwd.rst.count: {aggregated: sum(packet.rst), over: connection, where: fwd}
      bwd.rst.count: {aggregated: sum(packet.rst), over: connection, where: bwd}
      flow.rst.share: {aggregated: "mean(coalesce(packet.rst, 0))", over: connection}
      flow.rst.first:
        - {aggregated: "first(coalesce(packet.rst, 0))", over: connection}
        - {proxy: "coalesce(packet.rst, 0)", why: *one}
      fwd.psh.count: {aggregated: sum(packet.psh), over: connection, where: fwd}
      bwd.psh.count: {aggregated: sum(packet.psh), over: connection, where: bwd}
      flow.psh.share: {aggregated: "mean(coalesce(packet.psh, 0))", over: connection}
      flow.psh.first:
        - {aggregated: "first(coalesce(packet.psh, 0))", over: connection}
        - {proxy: "coalesce(packet.psh, 0)", why: *one}
      fwd.urg.count: {aggregated: sum(packet.urg), over: connection, where: fwd}
      bwd.urg.count: {aggregated: sum(packet.urg), over: connection, where: bwd}
      flow.urg.share: {aggregated: "mean(coalesce(packet.urg, 0))", over: connection}
      flow.urg.first:
        - {aggregated: "first(coalesce(packet.urg, 0))", over: connection}
        - {proxy: "coalesce(packet.urg, 0)", why: *one}
      fwd.ece.count: {aggregated: sum(packet.ece), over: connection, where: fwd}
      bwd.ece.count: {aggregated: sum(packet.ece), over: connection, where: bwd}
      flow.ece.share: {aggregated: "mean(coalesce(packet.ece, 0))", over: connection}
      flow.ece.first:
        - {aggregated: "first(coalesce(packet.ece, 0))", over: connection}
        - {proxy: "coalesce(packet.ece, 0)", why: *one}
      fwd.cwr.count: {aggregated: sum(packet.cwr), over: connection, where: fwd}
      bwd.cwr.count: {aggregated: sum(packet.cwr), over: connection, where: bwd}
      flow.cwr.share: {aggregated: "mean(coalesce(packet.cwr, 0))", over: connection}
      flow.cwr.first:
        - {aggregated: "first(coalesce(packet.cwr, 0))", over: connection}
        - {proxy: "coalesce(packet.cwr, 0)", why: *one}

  flow:
    groups:
      dst_host: {by: [dst.address], last: 2 s}
      src_host: {by: [src.address], last: 2 s}
      service: {by: [&service "coalesce(service, 'other')"], last: 2 s}  # sensors leave an unknown one empty
      dst_service: {by: [dst.address, *service], last: 2 s}
      host_pair: {by: [src.address, dst.address], last: 2 s}
      src_dport: {by: [src.address, dst.port], last: 2 s}
      dst_sport: {by: [dst.address, src.port], last: 2 s}
      dst_host_100: {by: [dst.address], last: 100 rows}
      service_100: {by: [*service], last: 100 rows}
      dst_service_100: {by: [dst.address, *service], last: 100 rows}
      src_service_100: {by: [src.address, *service], last: 100 rows}
      dst_sport_100: {by: [dst.address, src.port], last: 100 rows}
    derived:
      # Here, so that another layer's total is preferred to its rounded mean times the count.
      fwd.payload.sum: [{proxy: fwd.ip_bytes.sum, why: includes headers}, {proxy: fwd.frame_bytes.sum, why: includes headers}]
      bwd.payload.sum: [{proxy: bwd.ip_bytes.sum, why: includes headers}, {proxy: bwd.frame_bytes.sum, why: includes headers}]
      flow.payload.sum: [{proxy: flow.ip_bytes.sum, why: includes headers}, {proxy: flow.frame_bytes.sum, why: includes headers}]
      fwd.ip_bytes.sum: [{proxy: fwd.frame_bytes.sum, why: includes headers}, {proxy: fwd.payload.sum, why: leaves out headers}]
      bwd.ip_bytes.sum: [{proxy: bwd.frame_bytes.sum, why: includes headers}, {proxy: bwd.payload.sum, why: leaves out headers}]
      flow.ip_bytes.sum: [{proxy: flow.frame_bytes.sum, why: includes headers}, {proxy: flow.payload.sum, why: leaves out headers}]
      fwd.frame_bytes.sum: [{proxy: fwd.ip_bytes.sum, why: leaves out headers}, {proxy: fwd.payload.sum, why: leaves out headers}]
      bwd.frame_bytes.sum: [{proxy: bwd.ip_bytes.sum, why: leaves out headers}, {proxy: bwd.payload.sum, why: leaves out headers}]
      flow.frame_bytes.sum: [{proxy: flow.ip_bytes.sum, why: leaves out headers}, {proxy: flow.payload.sum, why: leaves out headers}]
      dst_host.connections: {aggregated: count(), over: dst_host}
      src_host.connections: {aggregated: count(), over: src_host}
      service.connections: {aggregated: count(), over: service}
      dst_service.connections: {aggregated: count(), over: dst_service}
      host_pair.connections: {aggregated: count(), over: host_pair}
      src_dport.connections: {aggregated: count(), over: src_dport}
      dst_sport.connections: {aggregated: count(), over: dst_sport}
      dst_host.syn_error.share: {aggregated: "mean(connection.state in ['S0', 'S1', 'S2', 'S3', 'SH'])", over: dst_host}
      dst_host.rejected.share: {aggregated: "mean(connection.state in ['REJ', 'RSTO', 'RSTR', 'RSTOS0'])", over: dst_host}
      service.syn_error.share: {aggregated: "mean(connection.state in ['S0', 'S1', 'S2', 'S3', 'SH'])", over: service}
      service.rejected.share: {aggregated: "mean(connection.state in ['REJ', 'RSTO', 'RSTR', 'RSTOS0'])", over: service}
      dst_host.last100.connections: {aggregated: count(), over: dst_host_100}
      service.last100.connections: {aggregated: count(), over: service_100}
      dst_service.last100.connections: {aggregated: count(), over: dst_service_100}
      src_service.last100.connections: {aggregated: count(), over: src_service_100}
      dst_sport.last100.connections: {aggregated: count(), over: dst_sport_100}
      dst_host.last100.syn_error.share: {aggregated: "mean(connection.state in ['S0', 'S1', 'S2', 'S3', 'SH'])", over: dst_host_100}
      dst_host.last100.rejected.share: {aggregated: "mean(connection.state in ['REJ', 'RSTO', 'RSTR', 'RSTOS0'])", over: dst_host_100}
      service.last100.syn_error.share: {aggregated: "mean(connection.state in ['S0', 'S1', 'S2', 'S3', 'SH'])", over: service_100}
      service.last100.rejected.share: {aggregated: "mean(connection.state in ['REJ', 'RSTO', 'RSTR', 'RSTOS0'])", over: service_100}
