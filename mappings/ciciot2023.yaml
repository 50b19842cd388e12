# These judgements are model-labelled from the publisher's documentation and the rows' own arithmetic.
nidsmap: 1
dataset: CICIoT2023
extends: CICIoMT2024
about: Averages over 10 or 100 packets from 105 smart-home devices, with 33 attacks.
credit: Euclides Carlos Pinto Neto, Sajjad Dadkhah and others, Canadian Institute for Cybersecurity, 2023.
get: https://www.unb.ca/cic/datasets/iotdataset-2023.html (either the CSV folder, under its own file names, or MERGED_CSV)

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
  old:  # 46 columns and the label
    label: *column
    columns: [flow_duration, Header_Length, Protocol Type, Duration, Rate, Srate, Drate, fin_flag_number,
      syn_flag_number, rst_flag_number, psh_flag_number, ack_flag_number, ece_flag_number, cwr_flag_number,
      ack_count, syn_count, fin_count, urg_count, rst_count, HTTP, HTTPS, DNS, Telnet, SMTP, SSH, IRC, TCP, UDP,
      DHCP, ARP, ICMP, IPv, LLC, Tot sum, Min, Max, AVG, Std, Tot size, IAT, Number, Magnitue, Radius, Covariance,
      Variance, Weight, label]
    fields:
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

label:
  classes:
    Benign: ["Benign*"]
    DoS: ["DoS*"]
    DDoS: ["DDoS*"]
    Recon: ["Recon*", "VulnerabilityScan*"]
    Spoofing: ["DNS_Spoofing*", "MITM-ArpSpoofing*", Spoofing]
    BruteForce: ["DictionaryBruteForce*", BruteForce]
    Web: ["BrowserHijacking*", "CommandInjection*", "SqlInjection*", "Uploading_Attack*", "XSS*", Web]
    Botnet: ["Mirai*"]
    Backdoor: ["Backdoor_Malware*"]

fields:
  flow_duration: {family: temporal, unit: s, zero_fill: "the mean age of each packet's own flow, not the window's length"}
  urg_count: {family: header, zero_fill: a running count within each packet's flow; its neighbours count other flags than they name, leaks: "a window is 100 packets for floods and 10 for the rest"}

tests:
  - rows: [{Protocol Type: 47, Number: 100, Rate: 400, ack_count: 25}]
    expect: [{protocol: gre, flow.duration: 0.25, flow.ack.share: 0.25}]
  - layout: old
    rows: [{flow_duration: 30, Duration: 58, syn_flag_number: 1}]
    expect: [{flow.ttl.mean: 58, flow.syn.share: 1}]
