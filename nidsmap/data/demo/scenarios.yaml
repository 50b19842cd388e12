# The demo's datasets. Each has a network of its own, so a model of one does not fit the next.
# A field holds the simulated quantity that its concept names; `columns` covers the others.
src: CICIDS2017
tgt: AWID3

datasets:
  KDD99:
    network:
      {inside: 172.16.8, start: 897000000, round_trip: 0.09, pace: 0.4, segment: 1024, tcp_header: 20, heft: 0.5,
       mix: {web: 50, upload: 18, ssh: 6, dns: 18, ntp: 3, dead_service: 5}}
    benign: normal.
    attacks: {syn_flood: neptune., port_scan: portsweep., brute_force: guess_passwd.}
    forms:
      csv: {file: synthetic.data, header: null}
    absent: {"*": "0"}
    decimals: 2
    columns:
      num_failed_logins: logins.failed
      logged_in: logged_in
      diff_srv_rate: dst_host.other_service.share
      srv_diff_host_rate: service.other_host.share
      dst_host_diff_srv_rate: dst_host.last100.other_service.share
      dst_host_srv_diff_host_rate: service.last100.other_host.share

  UNSW-NB15:
    network:
      {inside: 10.40.7, start: 1422000000, round_trip: 0.002, pace: 0.08, segment: 1448, tcp_header: 32, heft: 2,
       mix: {web: 35, upload: 20, ssh: 10, dns: 27, ntp: 2, dead_service: 6}}
    benign: Normal
    attacks: {syn_flood: DoS, port_scan: Reconnaissance, brute_force: Exploits}
    forms:
      partition: {file: synthetic-partition.csv}
      raw: {file: synthetic-raw.csv, header: null, benign: ""}
    absent: {"*": "0"}
    columns:
      id: number
      Stime: began
      Ltime: ended
      swin: fwd.has_window
      dwin: bwd.has_window
      stcpb: fwd.sequence
      dtcpb: bwd.sequence
      ct_flw_http_mthd: http.transactions
    spellings: {smean: "{:.0f}", dmean: "{:.0f}"}

  CICIDS2017:
    network:
      {inside: 192.168.40, start: 1499160000, round_trip: 0.025, pace: 0.15, segment: 1460, tcp_header: 20, heft: 1,
       mix: {web: 48, upload: 5, ssh: 6, dns: 33, ntp: 3, dead_service: 5}}
    benign: BENIGN
    attacks: {syn_flood: DDoS, port_scan: PortScan, brute_force: SSH-Patator}
    forms:
      ml: {file: synthetic-ml.csv, header: ", "}
      flows: {file: synthetic-flows.csv, header: ", "}
    absent:
      "*": "0"
      Flow Bytes/s: NaN
      Flow Packets/s: Infinity
      Init_Win_bytes_forward: "-1"
      Init_Win_bytes_backward: "-1"
    columns: {Flow ID: flow.name, Timestamp: began}
    spellings: {Timestamp: "{0.day}/{0.month}/{0:%Y %I:%M}"}

  AWID3:
    network:
      {inside: 192.168.7, start: 1608000000, round_trip: 0.004, pace: 0.05, segment: 1400, tcp_header: 32, heft: 0.4,
       mix: {beacon: 40, leave: 3, web: 14, upload: 2, ssh: 3, dns: 28, ntp: 3, discovery: 4, dead_service: 3}}
    benign: Normal
    attacks: {deauthentication: Deauth, evil_twin: Evil_Twin, brute_force: SSH, reflection: SSDP}
    forms:
      csv: {file: "Synthetic_{}.csv"}
    absent: {"*": "?"}
    constants: {frame.encap_type: "23", radiotap.present.tsft: 1-0-0, radiotap.rxflags: "0x00000000"}
    columns:
      frame.number: number
      frame.time: began
      frame.time_epoch: began
      frame.time_relative: elapsed
      radiotap.dbm_antsignal: radio.antennas
      radiotap.length: radiotap.bytes
      radiotap.timestamp.ts: radio.clock
      wlan.bssid: wlan.network
      wlan.da: wlan.destination
      wlan.sa: wlan.transmitter
      wlan.seq: wlan.sequence
      wlan_radio.phy: radio.phy
      llc: llc
      tcp.analysis.retransmission: packet.retransmission
      dns: dns
      ssdp: ssdp
    spellings: {frame.time: "{:%b %d- %Y %H:%M:%S.%f000 UTC}"}
