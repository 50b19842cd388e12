# These judgements are model-labelled from the manual of `ra`, and checked against other sensors on one capture.
nidsmap: 1
dataset: Argus
about: Argus flow records as `ra` prints them, with any choice of columns; also the binetflow files of CTU-13.
credit: Argus is by Carter Bullard, QoSient. CTU-13 is by Sebastian Garcia, Martin Grill, Jan Stiborek and Alejandro Zunino, 2014.
get: "`argus` and `ra` (https://openargus.org), or CTU-13 from https://www.stratosphereips.org/datasets-ctu13"
row: flow

layouts:
  ra: {order: time, time: StartTime, optional: all}
  binetflow:
    order: time
    time: StartTime
    optional: [SrcPkts, srcUdata, dstUdata]
    columns: [StartTime, Dur, Proto, SrcAddr, Sport, Dir, DstAddr, Dport, State, sTos, dTos, TotPkts, TotBytes,
      SrcBytes, SrcPkts, srcUdata, dstUdata, Label]
    label: &label
      from: [Label]
      classes:  # an empty label is unlabelled; CTU-13's background traffic was never inspected
        Benign: ["flow=*Normal*", "flow=*Background*", Normal, Background, Benign]
        Botnet: ["flow=*Botnet*", Botnet]
        Attack: [Malicious, Attack]
    fields: &flag_fields
      State: {family: protocol, type: category, zero_fill: "may hold each side's TCP flags, such as FSPA_FSA"}
    derived: &flag_rules
      transaction.state:
        aggregated: >-
          if(not contains(State, '_'), State, if(contains(State, 'R'), 'RST', if(contains(State, 'F'), 'FIN',
          if(State == 'S_', 'REQ', if(State == 'S_SA', 'ACC', 'CON')))))
  labelled: {order: time, time: StartTime, optional: all, label: *label, fields: *flag_fields, derived: *flag_rules}

derived:
  bwd.frame_bytes.sum: {aggregated: TotBytes - SrcBytes}
  fwd.frame_bytes.sum: {aggregated: TotBytes - DstBytes}
  flow.ttl.mean:
    - proxy: (fwd.ttl * fwd.packets + if(bwd.packets > 0, bwd.ttl * bwd.packets, 0)) / flow.packets
      why: "Argus keeps each side's last TTL, and earlier packets may have had others"
    - {zero_fill: needs both TTLs and both counts}

fields:
  StartTime: {family: identifier, type: time, unit: s, resolution: 1e-6, aliases: [stime]}
  LastTime: {family: identifier, type: time, unit: s, resolution: 1e-6, aliases: [ltime]}
  SrcAddr: {family: identifier, exact: src.address, aliases: [saddr]}
  Sport: {family: identifier, exact: src.port, about: hexadecimal for ICMP}
  DstAddr: {family: identifier, exact: dst.address, aliases: [daddr]}
  SrcId: {family: identifier, about: the sensor}
  Rank: {family: identifier}
  Seq: {family: identifier}
  Cause: {family: identifier, about: why the sensor wrote the record}
  SrcMac: {family: identifier, aliases: [smac]}
  DstMac: {family: identifier, aliases: [dmac]}
  SrcOui: {family: identifier, aliases: [soui]}
  DstOui: {family: identifier, aliases: [doui]}
  sVid: {family: identifier}
  dVid: {family: identifier}
  sIpId: {family: identifier}
  dIpId: {family: identifier}
  sCo: {family: identifier, about: the address's country}
  dCo: {family: identifier}
  SrcTCPBase: {family: identifier, aliases: [stcpb]}
  DstTCPBase: {family: identifier, aliases: [dtcpb]}

  Dport: {family: protocol, exact: dst.port, about: hexadecimal for ICMP}
  Proto:
    family: protocol
    exact: protocol
    values: {tcp: [tcp, 6], udp: [udp, rtp, rtcp, udt, 17], icmp: [icmp, 1], icmpv6: [ipv6-icmp, 58], igmp: [igmp, 2],
      arp: [arp], ospf: [ospf, 89], sctp: [sctp, 132], gre: [gre, 47]}
  State: {family: protocol, exact: transaction.state}
  Dir: {family: protocol, type: category, zero_fill: "Argus's arrow, which mixes the direction with how sure it is"}
  Flgs: {family: protocol, type: category, zero_fill: Argus's own letters for encapsulations and faults}

  Dur: {family: temporal, exact: flow.duration, unit: s}
  SrcDur: {family: temporal, unit: s, aliases: [sdur], zero_fill: &whole ra 3.0.8 prints the whole flow's duration for each side}
  DstDur: {family: temporal, unit: s, aliases: [ddur], zero_fill: *whole}
  SIntPkt: {family: temporal, exact: fwd.iat.mean, unit: ms}
  DIntPkt: {family: temporal, exact: bwd.iat.mean, unit: ms}
  SIntPktMin: {family: temporal, exact: fwd.iat.min, unit: ms}
  SIntPktMax: {family: temporal, exact: fwd.iat.max, unit: ms}
  DIntPktMin: {family: temporal, unit: ms, zero_fill: &nought ra 3.0.8 can print 0 whatever the gaps were}
  DIntPktMax: {family: temporal, unit: ms, zero_fill: *nought}
  SrcJitter: {family: temporal, proxy: fwd.iat.std, unit: ms, aliases: [sjit], why: &jitter "a deviation that divides by n, not n - 1"}
  DstJitter: {family: temporal, proxy: bwd.iat.std, unit: ms, aliases: [djit], why: *jitter}
  SIntPktAct: {family: temporal, unit: ms, zero_fill: &phases needs Argus's split of gaps into active and idle}
  DIntPktAct: {family: temporal, unit: ms, zero_fill: *phases}
  SIntPktIdl: {family: temporal, unit: ms, zero_fill: *phases}
  DIntPktIdl: {family: temporal, unit: ms, zero_fill: *phases}
  SrcJitAct: {family: temporal, unit: ms, zero_fill: *phases}
  DstJitAct: {family: temporal, unit: ms, zero_fill: *phases}
  TcpRtt: {family: temporal, exact: handshake.duration, unit: s, undefined: 0}
  SynAck: {family: temporal, exact: handshake.synack, unit: s, undefined: 0}
  AckDat: {family: temporal, exact: handshake.ack, unit: s, undefined: 0}
  RunTime: {family: temporal, unit: s, zero_fill: &merged describes the records that were merged into this one}
  Mean: {family: temporal, unit: s, zero_fill: *merged}
  StdDev: {family: temporal, unit: s, zero_fill: *merged}
  Sum: {family: temporal, unit: s, zero_fill: *merged}
  Min: {family: temporal, unit: s, zero_fill: *merged}
  Max: {family: temporal, unit: s, zero_fill: *merged}
  Trans: {family: count_rate, zero_fill: *merged}

  # Sizes are of whole frames, so on a link with no header they are IP lengths.
  TotBytes: {family: volume, exact: flow.frame_bytes.sum, unit: B, aliases: [bytes]}
  SrcBytes: {family: volume, exact: fwd.frame_bytes.sum, unit: B, aliases: [sbytes]}
  DstBytes: {family: volume, exact: bwd.frame_bytes.sum, unit: B, aliases: [dbytes]}
  TotAppByte: {family: volume, exact: flow.payload.sum, unit: B, aliases: [TotAppBytes, appbytes]}
  SAppBytes: {family: volume, exact: fwd.payload.sum, unit: B}
  DAppBytes: {family: volume, exact: bwd.payload.sum, unit: B}
  sMeanPktSz: {family: volume, exact: fwd.frame_bytes.mean, unit: B, undefined: 0, aliases: [smeansz]}
  dMeanPktSz: {family: volume, exact: bwd.frame_bytes.mean, unit: B, undefined: 0, aliases: [dmeansz]}
  sMinPktSz: {family: volume, exact: fwd.frame_bytes.min, unit: B, aliases: [sminsz]}
  dMinPktSz: {family: volume, exact: bwd.frame_bytes.min, unit: B, aliases: [dminsz]}
  sMaxPktSz: {family: volume, exact: fwd.frame_bytes.max, unit: B, aliases: [smaxsz]}
  dMaxPktSz: {family: volume, exact: bwd.frame_bytes.max, unit: B, aliases: [dmaxsz]}
  PCRatio: {family: volume, zero_fill: the balance of payload between the two sides, aliases: [pcr]}

  # Argus takes rates over n - 1 of n packets.
  TotPkts: {family: count_rate, exact: flow.packets, aliases: [pkts]}
  SrcPkts: {family: count_rate, exact: fwd.packets, aliases: [spkts]}
  DstPkts: {family: count_rate, exact: bwd.packets, aliases: [dpkts]}
  Rate: {family: count_rate, exact: flow.gaps.rate, unit: packet/s, undefined: 0}
  SrcRate: {family: count_rate, proxy: fwd.packets.rate, unit: packet/s, undefined: 0, aliases: [srate], why: &fewer counts one packet fewer}
  DstRate: {family: count_rate, proxy: bwd.packets.rate, unit: packet/s, undefined: 0, aliases: [drate], why: *fewer}
  Load: {family: count_rate, proxy: flow.frame_bytes.rate, unit: bit/s, undefined: 0, why: leaves out one mean packet each way}
  SrcLoad: {family: count_rate, exact: fwd.frame_bytes.load, unit: bit/s, undefined: 0, aliases: [sload]}
  DstLoad: {family: count_rate, exact: bwd.frame_bytes.load, unit: bit/s, undefined: 0, aliases: [dload]}

  Loss: {family: error, exact: flow.retransmissions}
  SrcLoss: {family: error, exact: fwd.retransmissions, aliases: [sloss]}
  DstLoss: {family: error, exact: bwd.retransmissions, aliases: [dloss]}
  pLoss: {family: error, unit: percent, zero_fill: restates Loss as a share}
  Retrans: {family: error, zero_fill: &again "Argus's second, narrower count beside Loss"}
  SrcRetra: {family: error, zero_fill: *again, aliases: [SrcRetrans, sretrans]}
  DstRetra: {family: error, zero_fill: *again, aliases: [DstRetrans, dretrans]}
  SrcGap: {family: error, unit: B, zero_fill: &missed bytes of the stream that the sensor missed, aliases: [sgap]}
  DstGap: {family: error, unit: B, zero_fill: *missed, aliases: [dgap]}

  sTtl: {family: header, exact: fwd.ttl, about: of the last packet}
  dTtl: {family: header, exact: bwd.ttl}
  sHops: {family: header, zero_fill: &hops a guess from the TTL}
  dHops: {family: header, zero_fill: *hops}
  SrcWin: {family: header, proxy: fwd.window.last, unit: B, aliases: [swin], why: &scaled multiplied by the window scale}
  DstWin: {family: header, proxy: bwd.window.last, unit: B, aliases: [dwin], why: *scaled}
  sTos: {family: header, zero_fill: &tos the network's own marking of priority}
  dTos: {family: header, zero_fill: *tos}
  sDSb: {family: header, type: category, zero_fill: *tos}
  dDSb: {family: header, type: category, zero_fill: *tos}
  TcpOpt: {family: header, type: category, zero_fill: Argus's own letters for TCP options}

  srcUdata: {family: content, type: text, zero_fill: raw bytes, aliases: [suser]}
  dstUdata: {family: content, type: text, zero_fill: raw bytes, aliases: [duser]}

tests:
  - rows: [{Dur: 2, SrcPkts: 5, DstPkts: 4, SrcBytes: 500, SAppBytes: 200, SIntPkt: 250, SrcLoad: 1600}]
    expect: [{fwd.iat.mean: 0.25, flow.iat.mean: 0.25, fwd.frame_bytes.load: 200, fwd.frame_bytes.rate: 250, fwd.payload.mean: 40}]
  - layout: binetflow
    rows:
      - {State: FSPA_FSA, TotPkts: 9, SrcPkts: 5, TotBytes: 900, SrcBytes: 600}
      - {State: S_RA, TotPkts: 2, SrcPkts: 1, TotBytes: 120, SrcBytes: 66}
      - {State: S_, TotPkts: 1, SrcPkts: 1, TotBytes: 66, SrcBytes: 66}
      - {State: URP, TotPkts: 1, SrcPkts: 1, TotBytes: 90, SrcBytes: 90}
    expect:
      - {transaction.state: FIN, bwd.packets: 4, bwd.frame_bytes.sum: 300}
      - {transaction.state: RST}
      - {transaction.state: REQ}
      - {transaction.state: URP}
