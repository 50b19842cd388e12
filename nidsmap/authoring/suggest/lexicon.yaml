# What the suggester knows of language. Model-labelled.

# Meanings and their spellings. A spelling may span a name's parts: `timetolive` is `Time_To_Live`.
words:
  "": of the a an is has by and for with per to from at on type value val field feature feat col column
    stat stats all l4 transport network net layer observed seen f x name displayed that were was between
    direction dir side event intotal
  fwd: fwd fw forward forwards src source orig origin originator initiator init2resp client cli sender sent
    snt send tx up upstream uplink upload request req toserver fromclient
    c2s cs ctos s2d a2b atob src2dst srctodst sourcetodestination sourcetodest clienttoserver
    client2server cli2srv fromsrc fromsource todst
  bwd: bwd bw back backward backwards dst dest destination resp responder response reply server target
    receiver received rcvd recv rcv rx down downstream downlink download respon
    return toclient fromserver s2c sc stoc d2s b2a btoa dst2src dsttosrc destinationtosource
    desttosource servertoclient server2client srv2cli fromdst fromdestination tosrc
  bwd reverse: reverse rev
  fwd facing: in incoming inbound ingress input
  bwd facing: out outgoing outbound egress output
  fwd packets: ipkt ipkts
  bwd packets: opkt opkts
  fwd bytes: ibyt ibytes
  bwd bytes: obyt obytes
  both: bidirectional bidir bi both biflow overall bothdirections
  flow: flow flows session sess stream conversation conv netflow
  subflow: subflow subflows sflow
  connection: conn conns connection connections

  sum: sum total tot cumulative
  mean: mean avg average ave
  std: std stdev stddev sd dev deviation standarddeviation sigma
  min: min minimum smallest shortest lowest
  max: max maximum largest longest highest biggest
  variance: var variance
  count: count counts cnt ct num number nb nr no n deltacount totalcount
  rate: rate persec persecond perseconds speed
  share: ratio share fraction frac proportion
  share percent: percent percentage pct perc
  first: first init initial
  last: last final

  packets: packet packets pkt pkts pck pcks pckt pckts pk pks frames datagrams
  bytes: byte bytes byt byts volume vol
  bytes octets: octet octets
  size: size sizes sz len length lengths lens
  packets size: ps pktsize pl pktl
  packets rate: pps pktps
  bytes rate: bytps throughput thpt bandwidth secondbytes
  bytes rate bit: bps bitrate
  load: load
  payload: payload payloads pld pay app appl application l7 goodput
  data: data nonempty
  bytes mean: bpp bytesperpacket bytesperpkt
  segment: seg segs segment segments
  ip: ip l3 ipv4 ipv6 ip4 ip6
  captured: cap captured
  captured size: caplen
  frame: frame wire l2 layer2 eth ether ethernet
  header: header headers hdr hdrs head
  header size: hlen
  window: win wnd window windows winsize
  ttl: ttl timetolive hoplimit hlim
  duration: dur td tdur duration durat elapsed age lifetime runtime
  iat: iat iats piat ipt ipi ipd gap gaps interarrival interarrivaltime interarrivaltimes intpkt inpkt
    interpacket interpkt interpackettime interpacketarrival interpacketarrivaltime interpacketgap
    timebetween timebetweenpackets timebetweentwopackets interarr iarr
  jitter: jit jitter
  delta: delta sinceprevious sincelast
  relative: relative rel
  active: active act busy
  idle: idle inactive
  rtt: rtt roundtrip roundtriptime
  handshake: handshake setup
  synack: synack
  ackdat: ackdat ackdata
  loss: loss lost retrans retransmit retransmits retransmitted retransmission retransmissions retx
    rexmit retr dropped resent
  flag: flag flags flg
  syn: syn
  ack: ack acks
  fin: fin
  rst: rst reset resets
  psh: psh push
  urg: urg urgent
  ece: ece ecn
  cwr: cwr cwe
  downup: downup downtoup
  wrong: wrong bad malformed
  fragment: frag frags fragment fragments
  land: land smipsports sameipsports
  depth: depth
  transaction: trans transaction transactions
  body: body bdy

  address: addr address addresses adr ipaddr ipaddress
  host: host hosts h
  port: port ports pt prt p
  fwd address: sa originh
  bwd address: da responh
  fwd port sport: sp spt sport originp
  bwd port: dp dpt dsport responp
  protocol: proto protocol prot pr protocolidentifier protocolnumber networktransport
  service: service services srv svc
  state: state status
  version: version ver
  ip version: ipv
  same: same
  other: diff different
  serror: serror synerror
  rerror: rerror rejerror rejected
  recent: ltm recent
  tcp: tcp
  udp: udp
  http: http
  tls: tls ssl https
  dns: dns
  telnet: telnet
  smtp: smtp
  ssh: ssh
  irc: irc
  dhcp: dhcp
  arp: arp
  icmp: icmp
  igmp: igmp
  llc: llc

  wlan: wlan wifi dot11 ieee80211 80211 wlanmgt
  radio: radio radiotap wlanradio phy
  control: fc framecontrol
  fixed: fixed capabilities
  subtype: subtype
  ds: ds
  retry: retry
  power: pwrmgt powermanagement powersave pwrmgmt
  more: more
  protected: protected
  order: order
  checksum: checksum fcs cksum chksum
  beacon: beacon beaconinterval
  ess: ess
  ibss: ibss
  reason: reason reasoncode
  eapol: eapol keydes
  key: key
  frequency: freq frequency
  channel: channel chan
  signal: signal rssi antsignal dbm strength
  airtime: airtime
  nav: nav
  cck: cck
  ofdm: ofdm
  ta: ta transmitter
  ra: ra

  sec: sec secs second seconds
  ms: ms msec msecs milli millis millisecond milliseconds
  us: us usec usecs micro micros microsecond microseconds
  ns: ns nsec nanos nanosecond nanoseconds
  bit: bit bits
  bytes kB: kb kbyte kbytes kilobytes
  bytes MB: mb mbytes megabytes
  bytes rate kbit: kbps
  bytes rate Mbit: mbps

  # Meanings that no form takes. They keep a name from passing for a simpler one, and give its family.
  time: time times
  clock: timestamp ts date datetime epoch start end stime ltime firstseen lastseen switched tsf mactime
  id: id uid uuid guid index idx serial seq sequence hash oui vlan bssid ssid nonce cookie unnamed
  mac: mac hw
  unlike: bulk blk b median mode skew skewness kurtosis cov covariance q1 q2 q3 iqr quartile percentile
    entropy unique uniq distinct asm asymmetry scale scaled next nexthop post nat mask prefix as asn
    country interface snmp tunnel local expiration timeout threshold limit dup duplicate range
  error: error errors err missed missing invalid ooo outoforder corrupt
  option: tos dscp option options opt mss sack tcpb offset opcode history
  content: ftp smb smb2 mqtt nbns nbss ldap mdns ssdp json mbtcp modbus uri url
    login logins logged root shell shells su file files cmd cmds compromised hot guest query user agent
  label: label class attack category cat

# Ways to name each concept: every word must be there, `a|b` is either, and `?` may be left out.
# A form after `~` is too bare to be sure of. `bytes` stands for the layer, which is found later.
forms:
  any:
    src.address: ["fwd address|ip|host ?ip ?address ?id", "~fwd"]
    dst.address: ["bwd address|ip|host ?ip ?address ?id", "~bwd"]
    src.port: ["fwd port ?id ?count ?ip"]
    tcp.src.port: [tcp fwd port]
    udp.src.port: [udp fwd port]
    protocol: ["protocol ?ip ?id ?count"]
    ip.version: [ip version]
    service: ["service", "payload protocol", "~payload"]
  flow:
    dst.port: ["bwd port ?id ?count ?ip", "~port"]
    tcp.dst.port: [tcp bwd port]
    udp.dst.port: [udp bwd port]
    connection.state: ["connection state", "~state tcp", "~~state", "~flag"]
    transaction.state: ["transaction state", "~state"]
    flow.duration: ["duration ?both ?sum ?time ?connection", "~sum time ?tcp"]
    "{dir}.iat.sum": ["{dir} iat sum ?time ?packets"]
    "{side}.iat.sum": ["{side} duration"]
    "{dir}.iat.{stat}": ["{dir} iat {stat} ?time ?packets"]
    "{dir}.iat.mean": ["~{dir} iat ?time ?packets", "~{dir} mean time packets"]
    "{dir}.iat.std": ["~{dir} jitter"]
    "flow.active.{stat}": ["active {stat} ?time ?duration"]
    "flow.idle.{stat}": ["idle {stat} ?time ?duration"]
    handshake.synack: ["synack ?tcp ?time ?handshake"]
    handshake.ack: ["ackdat ?tcp ?time ?handshake"]
    handshake.duration: ["tcp rtt", "handshake ?tcp ?duration ?time ?rtt", "~rtt"]
    "{dir}.packets": ["{dir} packets ?sum ?count", "~{dir} packets subflow"]
    flow.packets: ["~count"]
    "{dir}.packets.rate": ["{dir} packets rate|sec ?count ?sum", "~{dir} rate"]
    "{dir}.gaps.rate": ["~~{dir} rate ?packets"]
    flow.down_up_ratio: ["downup share|rate ?packets"]
    "{side}.data_packets": ["{side} data|payload packets ?active ?count ?sum"]
    "{dir}.bytes.sum":
      - "{dir} bytes|bit ?sum ?count ?size {layer}"
      - "{dir} size sum ?packets ?bytes {layer}"
      - "{dir} payload sum ?packets"
      - "~{dir} size|payload {layer}"
      - "~{dir} bytes subflow"
    "{dir}.bytes.{stat}":
      - "{dir} {stat} size|bytes|payload ?size ?bytes ?packets {layer}"
      - "~{dir} {stat} packets|segment ?size ?ip"
    "{side}.bytes.mean": ["~{side} mean"]
    "{dir}.bytes.rate": ["{dir} bytes|bit|payload rate|sec ?bytes ?mean ?count {layer}", "~~{dir} load"]
    "{side}.bytes.load": ["{side} load"]
    "{side}.ttl": ["{side} ttl ?ip ?first", "~~{side} ttl min|max|mean ?ip"]
    flow.ttl.mean: ["ttl mean ?both ?ip", "~ttl ?ip"]
    "{side}.header.sum": ["{side} header size|bytes ?sum ?bytes ?tcp"]
    "{dir}.header.{stat}": ["{dir} header {stat} ?size ?bytes ?tcp"]
    "{side}.header.min": ["~{side} segment size min"]
    flow.header.mean: ["~header size"]
    "{side}.window.first": ["{side} window first ?bytes ?size ?tcp"]
    fwd.window.first: ["~window first ?bytes ?size ?tcp"]
    "{side}.window.last": ["{side} window last ?bytes ?size ?tcp", "~{side} window ?bytes ?size ?tcp"]
    "{dir}.{flag}.count": ["{dir} {flag} count|packets|flag ?flag ?count ?packets ?sum ?tcp", "~{dir} {flag} ?tcp"]
    "flow.{flag}.share": ["{flag} share|mean ?flag ?packets ?tcp"]
    "flow.{flag}.first": ["{flag} first ?flag ?packets ?tcp"]
    "{dir}.retransmissions": ["{dir} loss ?packets ?count ?sum ?tcp"]
    flow.wrong_fragments: ["wrong fragment ?count"]
    flow.land: [land]
    "flow.{proto}.share": ["{proto} share ?packets"]
    http.transactions: ["transaction depth ?http", "http transaction|fwd ?count"]
    http.response_body: ["body size|bytes ?http ?bwd"]
    dst_host.connections: ["~count", "~count bwd recent", "connection bwd host ?same ?count"]
    src_host.connections: ["~count fwd recent", "connection fwd host ?same ?count"]
    host_pair.connections: ["~count fwd bwd recent"]
    src_dport.connections: ["~count fwd bwd port recent"]
    dst_sport.connections: ["~count fwd bwd port sport recent"]
    service.connections: ["service count|connection ?same ?count"]
    dst_host.same_service.share: ["same service rate|share"]
    dst_host.syn_error.share: ["serror rate|share"]
    dst_host.rejected.share: ["rerror rate|share"]
    service.syn_error.share: ["service serror rate|share"]
    service.rejected.share: ["service rerror rate|share"]
    dst_host.last100.connections: ["~bwd host count"]
    service.last100.connections: ["~bwd host service count"]
    dst_service.last100.connections: ["~count service bwd"]
    src_service.last100.connections: ["~count service fwd"]
    dst_host.last100.same_service.share: ["~bwd host same service rate|share"]
    dst_host.last100.same_src_port.share: ["~bwd host same fwd port rate|share"]
    dst_host.last100.syn_error.share: ["~bwd host serror rate|share"]
    dst_host.last100.rejected.share: ["~bwd host rerror rate|share"]
    service.last100.syn_error.share: ["~bwd host service serror rate|share"]
    service.last100.rejected.share: ["~bwd host service rerror rate|share"]
  window:
    "flow.bytes.{stat}": ["~{stat}"]
    flow.bytes.sum: ["~sum"]
    "flow.{proto}.share": ["~{proto}"]
    flow.ip.share: ["~ip ?version", "~~llc"]
  packet:
    packet.dst.port: ["bwd port ?id ?count ?ip", "~port"]
    packet.tcp.dst.port: [tcp bwd port]
    packet.udp.dst.port: [udp bwd port]
    packet.gap: ["delta|iat ?time ?frame ?packets"]
    packet.tcp.gap: ["tcp delta|iat ?time"]
    packet.udp.gap: ["udp delta|iat ?time"]
    packet.tcp.elapsed: ["tcp time relative"]
    packet.udp.elapsed: ["udp time relative"]
    packet.payload: ["payload size|bytes"]
    packet.tcp.payload: ["tcp size|bytes ?payload ?segment"]
    packet.ip_bytes: ["ip size|bytes ?sum ?packets"]
    packet.udp.length: [udp size]
    packet.frame_bytes: ["frame size|bytes ?captured", "~size|bytes ?packets"]
    packet.header: ["header size"]
    packet.tcp.header: [tcp header size]
    packet.ttl: ["ttl ?ip"]
    packet.window: ["window ?tcp ?size"]
    "packet.{flag}": ["{flag} flag ?tcp", "~{flag}", "~~{flag} tcp ?connection"]
    packet.retransmission: ["~loss ?tcp"]
    wlan.transmitter: ["ta ?wlan ?address ?mac"]
    wlan.receiver: ["ra ?wlan ?address ?mac"]
    wlan.type: [wlan control, "~frame ?wlan"]
    wlan.subtype: ["subtype ?wlan ?control ?frame"]
    wlan.ds: ["ds ?wlan ?control"]
    wlan.nav: ["wlan duration", "nav ?wlan ?duration"]
    wlan.more_fragments: ["wlan control fragment ?more", "more fragment wlan"]
    wlan.retry: ["retry ?wlan ?control ?flag"]
    wlan.power_save: ["power ?wlan ?control ?flag"]
    wlan.more_data: ["more data ?wlan ?control ?flag"]
    wlan.protected: ["protected ?wlan ?control ?flag"]
    wlan.order: ["order wlan ?control ?flag"]
    wlan.bad_checksum: ["wlan checksum wrong"]
    wlan.beacon_interval: ["beacon ?wlan ?fixed"]
    wlan.ess: ["ess ?wlan ?fixed"]
    wlan.ibss: ["ibss ?wlan ?fixed"]
    wlan.reason: ["reason wlan ?fixed"]
    wlan.eapol.type: [eapol]
    wlan.eapol.length: [eapol size]
    wlan.eapol.key_length: [eapol key size]
    radio.frequency: ["frequency ?radio ?channel ?wlan"]
    radio.channel: ["channel ?radio ?wlan ?count"]
    radio.rate: ["data rate ?radio ?wlan", "radio rate"]
    radio.signal: ["signal ?radio ?wlan"]
    radio.airtime: ["radio duration", "airtime ?radio"]
    radio.cck: ["cck ?radio ?channel ?flag"]
    radio.ofdm: ["ofdm ?radio ?channel ?flag"]

slots:
  dir: {fwd: fwd, bwd: bwd, flow: "?both"}
  side: {fwd: fwd, bwd: bwd}
  stat: {mean: mean, std: std, min: min, max: max, variance: variance}
  flag: {syn: syn, ack: ack, fin: fin, rst: rst, psh: psh, urg: urg, ece: ece, cwr: cwr}
  proto: {tcp: tcp, udp: udp, icmp: icmp, igmp: igmp, arp: arp, http: http, tls: tls, dns: dns,
    telnet: telnet, smtp: smtp, ssh: ssh, irc: irc, dhcp: dhcp}
  layer: {"": "?payload ?data ?ip ?frame ?octets"}

# The family of a name with no concept: the first that has one of its words.
families:
  identifier: clock id mac address ta ra
  wireless: wlan radio eapol signal channel beacon
  host: recent serror rerror same other host
  content: content http body tls dns telnet smtp ssh irc dhcp
  protocol: protocol service port state
  error: error loss wrong checksum
  count_rate: rate load
  header: ttl header window flag option icmp arp syn ack fin rst psh urg ece cwr
  temporal: duration iat jitter active idle rtt time delta handshake
  volume: bytes size payload

# Other spellings of the vocabulary's category values. The numbers are IANA's and IEEE 802.11's.
values:
  protocol: {icmp: 1, igmp: 2, tcp: 6, udp: 17, gre: 47, icmpv6: 58 ipv6-icmp icmp6, ospf: 89, sctp: 132}
  service:
    tls: ssl https http_443
    dns: domain domain_u
    http: www
    pop3: pop_3
    imap: imap4
    ntp: ntp_u
    kerberos: krb krb5
    smb: microsoft-ds
  wlan.type: {management: 0 mgmt, control: 1 ctrl, data: 2, extension: 3}
  wlan.ds: {direct: 0, to_ds: 1, from_ds: 2, bridged: 3}
