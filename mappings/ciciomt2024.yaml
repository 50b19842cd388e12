# These judgements are model-labelled from the publisher's documentation and the rows' own arithmetic.
nidsmap: 1
dataset: CICIoMT2024
about: Averages over 10 or 100 packets from 40 real and simulated medical devices, on Wi-Fi and MQTT, with 18 attacks.
credit: Sajjad Dadkhah, Euclides Carlos Pinto Neto and others, Canadian Institute for Cybersecurity, 2024.
get: https://www.unb.ca/cic/datasets/iomt-dataset-2024.html (the CSV files of the Wi-Fi and MQTT attacks, under their own names)
row: window

# Fifteen names mean one thing in the new form and another in the old. Each is declared twice, as
# `new.NAME` and `old.NAME`, and an old layout hands the published name to the second.
layouts:
  new:  # 39 columns, one class a file
    columns: [Header_Length, Protocol Type, Time_To_Live, Rate, fin_flag_number, syn_flag_number, rst_flag_number,
      psh_flag_number, ack_flag_number, ece_flag_number, cwr_flag_number, ack_count, syn_count, fin_count,
      rst_count, HTTP, HTTPS, DNS, Telnet, SMTP, SSH, IRC, TCP, UDP, DHCP, ARP, ICMP, IGMP, IPv, LLC, Tot sum, Min,
      Max, AVG, Std, Tot size, IAT, Number, Variance]
  new-labelled:  # the same files merged, with the class in a column
    label: &column {from: [Label]}
    columns: [Header_Length, Protocol Type, Time_To_Live, Rate, fin_flag_number, syn_flag_number, rst_flag_number,
      psh_flag_number, ack_flag_number, ece_flag_number, cwr_flag_number, ack_count, syn_count, fin_count,
      rst_count, HTTP, HTTPS, DNS, Telnet, SMTP, SSH, IRC, TCP, UDP, DHCP, ARP, ICMP, IGMP, IPv, LLC, Tot sum, Min,
      Max, AVG, Std, Tot size, IAT, Number, Variance, Label]
  old:  # 45 columns, one class a file
    columns: [Header_Length, Protocol Type, Duration, Rate, Srate, Drate, fin_flag_number, syn_flag_number,
      rst_flag_number, psh_flag_number, ack_flag_number, ece_flag_number, cwr_flag_number, ack_count, syn_count,
      fin_count, rst_count, HTTP, HTTPS, DNS, Telnet, SMTP, SSH, IRC, TCP, UDP, DHCP, ARP, ICMP, IGMP, IPv, LLC,
      Tot sum, Min, Max, AVG, Std, Tot size, IAT, Number, Magnitue, Radius, Covariance, Variance, Weight]
    fields: &old
      old.Header_Length: {same_as: old.Header_Length, aliases: [Header_Length]}
      old.Protocol Type: {same_as: old.Protocol Type, aliases: [Protocol Type]}
      old.Rate: {same_as: old.Rate, aliases: [Rate]}
      old.ack_count: {same_as: old.ack_count, aliases: [ack_count]}
      old.syn_count: {same_as: old.syn_count, aliases: [syn_count]}
      old.fin_count: {same_as: old.fin_count, aliases: [fin_count]}
      old.rst_count: {same_as: old.rst_count, aliases: [rst_count]}
      old.Tot sum: {same_as: old.Tot sum, aliases: [Tot sum]}
      old.Min: {same_as: old.Min, aliases: [Min]}
      old.Max: {same_as: old.Max, aliases: [Max]}
      old.AVG: {same_as: old.AVG, aliases: [AVG]}
      old.Std: {same_as: old.Std, aliases: [Std]}
      old.IAT: {same_as: old.IAT, aliases: [IAT]}
      old.Number: {same_as: old.Number, aliases: [Number]}
      old.Variance: {same_as: old.Variance, aliases: [Variance]}
  old-labelled:
    label: *column
    columns: [Header_Length, Protocol Type, Duration, Rate, Srate, Drate, fin_flag_number, syn_flag_number,
      rst_flag_number, psh_flag_number, ack_flag_number, ece_flag_number, cwr_flag_number, ack_count, syn_count,
      fin_count, rst_count, HTTP, HTTPS, DNS, Telnet, SMTP, SSH, IRC, TCP, UDP, DHCP, ARP, ICMP, IGMP, IPv, LLC,
      Tot sum, Min, Max, AVG, Std, Tot size, IAT, Number, Magnitue, Radius, Covariance, Variance, Weight, Label]
    fields: *old

label:
  from: [$file]
  classes:
    Benign: ["Benign*"]
    DoS: ["TCP_IP-DoS*", "MQTT-DoS*", "DoS*"]
    DDoS: ["TCP_IP-DDoS*", "MQTT-DDoS*", "DDoS*"]
    Recon: ["Recon*"]
    Spoofing: ["ARP_Spoofing*", Spoofing]
    Fuzzing: ["MQTT-Malformed_Data*"]

fields:
  # Both forms: means over the window's packets, of whatever flows
  Time_To_Live: {family: header, exact: flow.ttl.mean, about: a packet with no IP layer counts as 0}
  Duration: {same_as: Time_To_Live, about: "the old form's name for it, and no length of time"}
  Tot size: {family: volume, exact: flow.frame_bytes.mean, unit: B, about: a mean and no total}
  fin_flag_number: {family: header, exact: flow.fin.share}
  syn_flag_number: {family: header, exact: flow.syn.share}
  rst_flag_number: {family: header, exact: flow.rst.share}
  psh_flag_number: {family: header, exact: flow.psh.share}
  ack_flag_number: {family: header, exact: flow.ack.share}
  ece_flag_number: {family: header, exact: flow.ece.share}
  cwr_flag_number: {family: header, exact: flow.cwr.share}
  HTTP: {family: protocol, exact: flow.http.share}
  HTTPS: {family: protocol, exact: flow.tls.share}
  DNS: {family: protocol, exact: flow.dns.share}
  Telnet: {family: protocol, exact: flow.telnet.share}
  SMTP: {family: protocol, exact: flow.smtp.share}
  SSH: {family: protocol, exact: flow.ssh.share}
  IRC: {family: protocol, exact: flow.irc.share}
  DHCP: {family: protocol, exact: flow.dhcp.share}
  TCP: {family: protocol, exact: flow.tcp.share}
  UDP: {family: protocol, exact: flow.udp.share}
  ARP: {family: protocol, exact: flow.arp.share}
  ICMP: {family: protocol, exact: flow.icmp.share}
  IGMP: {family: protocol, exact: flow.igmp.share}
  IPv: {family: protocol, exact: flow.ip.share}
  LLC: {same_as: IPv, about: equal to it in every row}

  # The new form
  new.Header_Length: {family: header, exact: flow.header.mean, unit: B, aliases: [Header_Length]}
  new.Protocol Type:
    family: protocol
    aggregated: protocol
    values: {arp: [0], icmp: [1], igmp: [2], tcp: [6], udp: [17], gre: [47]}
    aliases: [Protocol Type]
    about: the window's commonest protocol
  new.Rate: {family: count_rate, exact: flow.packets.rate, unit: packet/s, aliases: [Rate], about: infinite when the packets share one time}
  new.IAT: {family: temporal, aggregated: flow.iat.mean, unit: s, aliases: [IAT], about: includes the gap before the window's first packet}
  new.Min: {family: volume, exact: flow.frame_bytes.min, unit: B, aliases: [Min]}
  new.Max: {family: volume, exact: flow.frame_bytes.max, unit: B, aliases: [Max]}
  new.AVG: {same_as: Tot size, aliases: [AVG]}
  new.Std: {family: volume, exact: flow.frame_bytes.std, unit: B, aliases: [Std]}
  new.Variance: {family: volume, exact: flow.frame_bytes.variance, unit: B^2, aliases: [Variance]}
  new.Number: {family: count_rate, exact: flow.packets, aliases: [Number], leaks: &window "a window is 100 packets for floods and 10 for the rest"}
  new.Tot sum: {family: volume, exact: flow.frame_bytes.sum, unit: B, aliases: [Tot sum], leaks: *window}
  new.ack_count: {family: header, exact: flow.ack.count, aliases: [ack_count], leaks: *window}
  new.syn_count: {family: header, exact: flow.syn.count, aliases: [syn_count], leaks: *window}
  new.fin_count: {family: header, exact: flow.fin.count, aliases: [fin_count], leaks: *window}
  new.rst_count: {family: header, exact: flow.rst.count, aliases: [rst_count], leaks: *window}

  # The old form: the window's mean of values that run on from packet to packet
  old.Header_Length: {family: volume, unit: B, zero_fill: the bytes that each packet's flow has carried so far}
  old.Protocol Type: {family: protocol, zero_fill: a mean of protocol numbers}
  old.Rate: {family: count_rate, proxy: flow.packets.rate, unit: packet/s, why: "the rate of each packet's own flow so far, not of the window"}
  Srate: {family: count_rate, unit: packet/s, zero_fill: "repeats Rate, so it tells no direction apart"}
  Drate: {family: count_rate, unit: packet/s, zero_fill: 0 even where replies flow}
  old.IAT: {family: temporal, zero_fill: mixes gaps with the time of capture, leaks: often holds the time of capture}
  old.Min: {family: volume, proxy: flow.frame_bytes.min, unit: B, why: &running the mean of a running statistic over a buffer of packets}
  old.Max: {family: volume, proxy: flow.frame_bytes.max, unit: B, why: *running}
  old.AVG: {family: volume, proxy: flow.frame_bytes.mean, unit: B, why: *running}
  old.Std: {family: volume, proxy: flow.frame_bytes.std, unit: B, why: *running}
  Magnitue: {family: volume, aliases: [Magnitude], zero_fill: &sides this extractor's own blend of the two directions' sizes}
  Radius: {family: volume, zero_fill: *sides}
  Covariance: {family: volume, zero_fill: *sides}
  old.Variance: {family: volume, zero_fill: "a ratio of the two directions' variances, and no variance", leaks: *window}
  old.Number: {family: count_rate, zero_fill: the mean position in a buffer, leaks: *window}
  Weight: {family: count_rate, zero_fill: follows from the position in a buffer, leaks: *window}
  old.Tot sum: {family: volume, unit: B, zero_fill: the mean of a buffer's running total, leaks: *window}
  old.ack_count: {family: header, zero_fill: a running count of FIN within each packet's flow, leaks: *window}
  old.syn_count: {family: header, zero_fill: a running count of SYN within each packet's flow, leaks: *window}
  old.fin_count: {family: header, zero_fill: a running count of RST within each packet's flow, leaks: *window}
  old.rst_count: {family: header, zero_fill: a running count of ACK within each packet's flow, leaks: *window}

derived:
  protocol:
    aggregated: if(TCP > 0.5, 'tcp', if(UDP > 0.5, 'udp', if(ICMP > 0.5, 'icmp', 'other')))
  flow.tcp.share: &mixed {zero_fill: "a window mixes protocols, so its commonest one gives no share"}
  flow.udp.share: *mixed
  flow.icmp.share: *mixed
  flow.igmp.share: *mixed
  flow.arp.share: *mixed
  flow.ip.share: *mixed
  packet.gap: {aggregated: new.IAT}
  flow.duration: {aggregated: new.Number / new.Rate}
  flow.frame_bytes.rate: {aggregated: "`Tot size` * flow.packets.rate"}
  flow.frame_bytes.mean: {aggregated: "`new.Tot sum` / new.Number", mends: &mend the window's size cancels out}
  flow.ack.share: {aggregated: new.ack_count / new.Number, mends: *mend}
  flow.syn.share: {aggregated: new.syn_count / new.Number, mends: *mend}
  flow.fin.share: {aggregated: new.fin_count / new.Number, mends: *mend}
  flow.rst.share: {aggregated: new.rst_count / new.Number, mends: *mend}

tests:
  - rows: [{Number: 100, Tot sum: 7000, syn_count: 40}, {Number: 10, Tot sum: 700, syn_count: 4}]
    expect: [{flow.frame_bytes.mean: 70, flow.syn.share: 0.4}, {flow.frame_bytes.mean: 70, flow.syn.share: 0.4}]
  - rows: [{Protocol Type: 17, Time_To_Live: 60.5, Rate: 200, Tot size: 90, IAT: 0.005}]
    expect: [{protocol: udp, flow.ttl.mean: 60.5, flow.frame_bytes.rate: 18000, flow.iat.mean: 0.005}]
  - layout: old
    rows: [{Duration: 64, Protocol Type: 7.1, TCP: 0.9, UDP: 0.1, ICMP: 0, Tot size: 80, AVG: 95}]
    expect: [{flow.ttl.mean: 64, protocol: tcp, flow.frame_bytes.mean: 80}]
