# Column names of tools and datasets outside the catalogue, abridged. Concepts are model-labelled.
# `bytes` stands for any layer, which a name seldom says. `none` lists columns that have no concept.
NetFlow v9 (nProbe):
  have: {IPV4_SRC_ADDR: src.address, L4_SRC_PORT: src.port, IPV4_DST_ADDR: dst.address, L4_DST_PORT: dst.port,
    PROTOCOL: protocol, L7_PROTO: service, IN_BYTES: fwd.bytes.sum, IN_PKTS: fwd.packets, OUT_BYTES: bwd.bytes.sum,
    OUT_PKTS: bwd.packets, FLOW_DURATION_MILLISECONDS: flow.duration, DURATION_IN: fwd.iat.sum, DURATION_OUT: bwd.iat.sum,
    LONGEST_FLOW_PKT: flow.bytes.max, SHORTEST_FLOW_PKT: flow.bytes.min, MIN_IP_PKT_LEN: flow.bytes.min,
    MAX_IP_PKT_LEN: flow.bytes.max, SRC_TO_DST_SECOND_BYTES: fwd.bytes.rate, DST_TO_SRC_SECOND_BYTES: bwd.bytes.rate,
    RETRANSMITTED_IN_PKTS: fwd.retransmissions, RETRANSMITTED_OUT_PKTS: bwd.retransmissions,
    SRC_TO_DST_AVG_THROUGHPUT: fwd.bytes.rate, DST_TO_SRC_AVG_THROUGHPUT: bwd.bytes.rate,
    SRC_TO_DST_IAT_MIN: fwd.iat.min, SRC_TO_DST_IAT_AVG: fwd.iat.mean, DST_TO_SRC_IAT_STDDEV: bwd.iat.std}
  none: [TCP_FLAGS, CLIENT_TCP_FLAGS, SERVER_TCP_FLAGS, MIN_TTL, MAX_TTL, RETRANSMITTED_IN_BYTES, RETRANSMITTED_OUT_BYTES,
    NUM_PKTS_UP_TO_128_BYTES, NUM_PKTS_128_TO_256_BYTES, TCP_WIN_MAX_IN, TCP_WIN_MAX_OUT, ICMP_TYPE, ICMP_IPV4_TYPE,
    DNS_QUERY_ID, DNS_QUERY_TYPE, DNS_TTL_ANSWER, FTP_COMMAND_RET_CODE, FLOW_START_MILLISECONDS, Label, Attack]
IPFIX (YAF):
  have: {sourceIPv4Address: src.address, destinationIPv4Address: dst.address, sourceTransportPort: src.port,
    destinationTransportPort: dst.port, protocolIdentifier: protocol, octetTotalCount: fwd.bytes.sum,
    reverseOctetTotalCount: bwd.bytes.sum, packetTotalCount: fwd.packets, reversePacketTotalCount: bwd.packets,
    flowDurationMilliseconds: flow.duration, averageInterarrivalTime: fwd.iat.mean, reverseAverageInterarrivalTime: bwd.iat.mean,
    standardDeviationInterarrivalTime: fwd.iat.std, reverseStandardDeviationInterarrivalTime: bwd.iat.std,
    dataByteCount: fwd.bytes.sum, reverseDataByteCount: bwd.bytes.sum, maxPacketSize: fwd.bytes.max,
    reverseMaxPacketSize: bwd.bytes.max, nonEmptyPacketCount: fwd.data_packets, reverseNonEmptyPacketCount: bwd.data_packets,
    tcpUrgTotalCount: fwd.urg.count, reverseTcpUrgTotalCount: bwd.urg.count, ipVersion: ip.version,
    standardDeviationPayloadLength: fwd.bytes.std, reverseStandardDeviationPayloadLength: bwd.bytes.std,
    reverseFlowDeltaMilliseconds: handshake.synack}
  none: [flowStartMilliseconds, flowEndMilliseconds, initialTCPFlags, unionTCPFlags, reverseInitialTCPFlags, tcpSequenceNumber,
    flowEndReason, vlanId, ipClassOfService, ingressInterface, egressInterface, smallPacketCount, largePacketCount,
    firstNonEmptyPacketSize, payloadEntropy, flowAttributes, tcpControlBits, ipNextHopIPv4Address, flowDirection]
nfdump:
  have: {td: flow.duration, sa: src.address, da: dst.address, sp: src.port, dp: dst.port, pr: protocol,
    ipkt: fwd.packets, ibyt: fwd.bytes.sum, opkt: bwd.packets, obyt: bwd.bytes.sum, bps: flow.bytes.rate,
    pps: flow.packets.rate, bpp: flow.bytes.mean}
  none: [ts, te, flg, fwd, stos, in, out, sas, das, smk, dmk, dtos, dir, nh, nhb, svln, dvln, ismc, odmc, mpls1, cl, sl, al, ra, eng, exid, tr]
CIDDS-001:
  have: {Duration: flow.duration, Proto: protocol, Src IP Addr: src.address, Src Pt: src.port, Dst IP Addr: dst.address,
    Dst Pt: dst.port, Packets: flow.packets, Bytes: flow.bytes.sum}
  none: [Date first seen, Flows, Flags, Tos, class, attackType, attackID, attackDescription]
ToN_IoT:
  have: {src_ip: src.address, src_port: src.port, dst_ip: dst.address, dst_port: dst.port, proto: protocol, service: service,
    duration: flow.duration, src_bytes: fwd.bytes.sum, dst_bytes: bwd.bytes.sum, conn_state: connection.state,
    src_pkts: fwd.packets, src_ip_bytes: fwd.bytes.sum, dst_pkts: bwd.packets, dst_ip_bytes: bwd.bytes.sum,
    http_trans_depth: http.transactions, http_response_body_len: http.response_body}
  none: [ts, missed_bytes, dns_query, dns_qclass, dns_rcode, dns_AA, dns_rejected, ssl_version, ssl_cipher, ssl_established,
    http_method, http_uri, http_version, http_request_body_len, http_status_code, http_orig_mime_types, weird_name, label, type]
Bot-IoT:
  have: {proto: protocol, saddr: src.address, sport: src.port, daddr: dst.address, dport: dst.port, pkts: flow.packets,
    bytes: flow.bytes.sum, state: transaction.state, dur: flow.duration, spkts: fwd.packets, dpkts: bwd.packets,
    sbytes: fwd.bytes.sum, dbytes: bwd.bytes.sum, rate: flow.gaps.rate, srate: fwd.packets.rate, drate: bwd.packets.rate,
    N_IN_Conn_P_DstIP: dst_host.last100.connections}
  none: [pkSeqID, stime, flgs, flgs_number, state_number, ltime, seq, mean, stddev, sum, min, max, TnBPSrcIP, TnBPDstIP, TnP_PSrcIP,
    TnP_PerProto, TnP_Per_Dport, AR_P_Proto_P_SrcIP, Pkts_P_State_P_Protocol_P_DestIP, attack, category, subcategory]
Kyoto 2006+:
  have: {Duration: flow.duration, Service: service, Source_bytes: fwd.bytes.sum, Destination_bytes: bwd.bytes.sum,
    Count: host_pair.connections, Same_srv_rate: dst_host.same_service.share, Serror_rate: dst_host.syn_error.share,
    Srv_serror_rate: service.syn_error.share, Dst_host_count: dst_host.last100.connections,
    Dst_host_srv_count: dst_service.last100.connections, Dst_host_same_src_port_rate: dst_host.last100.same_src_port.share,
    Dst_host_serror_rate: dst_host.last100.syn_error.share, Dst_host_srv_serror_rate: service.last100.syn_error.share,
    Flag: connection.state, Source_IP_Address: src.address, Source_Port_Number: src.port,
    Destination_IP_Address: dst.address, Destination_Port_Number: dst.port, Protocol: protocol}
  none: [IDS_detection, Malware_detection, Ashula_detection, Label, Start_Time]
LUFlow:
  have: {avg_ipt: flow.iat.mean, bytes_in: bwd.bytes.sum, bytes_out: fwd.bytes.sum, dest_ip: dst.address, dest_port: dst.port,
    num_pkts_out: fwd.packets, num_pkts_in: bwd.packets, proto: protocol, src_ip: src.address, src_port: src.port, duration: flow.duration}
  none: [entropy, time_end, time_start, total_entropy, label]
HIKARI-2021, RT-IoT2022:
  have: {originh: src.address, originp: src.port, responh: dst.address, responp: dst.port, flow_duration: flow.duration,
    fwd_pkts_tot: fwd.packets, bwd_pkts_tot: bwd.packets, fwd_data_pkts_tot: fwd.data_packets, fwd_pkts_per_sec: fwd.packets.rate,
    flow_pkts_per_sec: flow.packets.rate, down_up_ratio: flow.down_up_ratio, fwd_header_size_tot: fwd.header.sum,
    bwd_header_size_min: bwd.header.min, flow_FIN_flag_count: flow.fin.count, fwd_PSH_flag_count: fwd.psh.count,
    fwd_pkts_payload.min: fwd.bytes.min, fwd_pkts_payload.tot: fwd.bytes.sum, bwd_pkts_payload.avg: bwd.bytes.mean,
    flow_pkts_payload.std: flow.bytes.std, fwd_iat.tot: fwd.iat.sum, flow_iat.avg: flow.iat.mean,
    payload_bytes_per_second: flow.bytes.rate, active.min: flow.active.min, idle.avg: flow.idle.mean,
    fwd_init_window_size: fwd.window.first, bwd_init_window_size: bwd.window.first, fwd_last_window_size: fwd.window.last}
  none: [uid, fwd_header_size_max, fwd_subflow_pkts, bwd_subflow_pkts, fwd_subflow_bytes, fwd_bulk_bytes, fwd_bulk_rate, active.tot,
    idle.tot, traffic_category]
Edge-IIoTset:
  have: {ip.src_host: src.address, ip.dst_host: dst.address, tcp.dstport: packet.tcp.dst.port, tcp.srcport: tcp.src.port,
    tcp.flags.ack: packet.ack, tcp.len: packet.tcp.payload, udp.time_delta: packet.udp.gap, tcp.connection.fin: packet.fin,
    tcp.connection.rst: packet.rst, tcp.connection.syn: packet.syn}
  none: [frame.time, arp.dst.proto_ipv4, arp.opcode, arp.hw.size, icmp.checksum, icmp.seq_le, http.file_data, http.content_length,
    http.request.method, http.response, http.tls_port, tcp.ack, tcp.ack_raw, tcp.checksum, tcp.connection.synack, tcp.flags,
    tcp.options, tcp.payload, tcp.seq, udp.port, udp.stream, dns.qry.name.len, dns.retransmission, mqtt.len, mqtt.ver, mbtcp.len]
5G-NIDD:
  have: {Dur: flow.duration, Proto: protocol, sTtl: fwd.ttl, dTtl: bwd.ttl, TotPkts: flow.packets, SrcPkts: fwd.packets,
    DstPkts: bwd.packets, TotBytes: flow.bytes.sum, SrcBytes: fwd.bytes.sum, DstBytes: bwd.bytes.sum, sMeanPktSz: fwd.bytes.mean,
    dMeanPktSz: bwd.bytes.mean, Load: flow.bytes.rate, SrcLoad: fwd.bytes.load, DstLoad: bwd.bytes.load, Loss: flow.retransmissions,
    SrcLoss: fwd.retransmissions, DstLoss: bwd.retransmissions, Rate: flow.gaps.rate, SrcRate: fwd.packets.rate,
    DstRate: bwd.packets.rate, State: transaction.state, SrcWin: fwd.window.last, DstWin: bwd.window.last,
    TcpRtt: handshake.duration, SynAck: handshake.synack, AckDat: handshake.ack}
  none: [Seq, RunTime, Mean, Sum, Min, Max, sTos, sDSb, sHops, dHops, Cause, Offset, pLoss, SrcGap, DstGap, sVid, SrcTCPBase, Attack Tool]
Tranalyzer:
  have: {duration: flow.duration, srcIP: src.address, srcPort: src.port, dstIP: dst.address, dstPort: dst.port, l4Proto: protocol,
    numPktsSnt: fwd.packets, numPktsRcvd: bwd.packets, numBytesSnt: fwd.bytes.sum, numBytesRcvd: bwd.bytes.sum,
    minPktSz: flow.bytes.min, maxPktSz: flow.bytes.max, avePktSize: flow.bytes.mean, stdPktSize: flow.bytes.std,
    minIAT: flow.iat.min, aveIAT: flow.iat.mean, pktps: flow.packets.rate, bytps: flow.bytes.rate, tcpInitWinSz: fwd.window.first}
  none: [dir, flowInd, flowStat, timeFirst, timeLast, numHdrDesc, numHdrs, hdrDesc, srcMac, ethType, srcIPCC, dstIPOrg, dstPortClass,
    pktAsm, bytAsm, tcpFStat, ipMinTTL, ipTTLChg, ipFlags, tcpPSeqCnt, tcpAveWinSz, tcpMSS, tcpWS, tcpStates, connSip, connDip]
AWS VPC flow logs:
  have: {srcaddr: src.address, dstaddr: dst.address, srcport: src.port, dstport: dst.port, protocol: protocol,
    packets: flow.packets, bytes: flow.bytes.sum}
  none: [version, account-id, interface-id, start, end, action, log-status, vpc-id, tcp-flags, type, region, flow-direction,
    traffic-path, pkt-src-aws-service]
Elastic Common Schema:
  have: {source.ip: src.address, source.port: src.port, source.bytes: fwd.bytes.sum, source.packets: fwd.packets,
    destination.ip: dst.address, destination.port: dst.port, destination.bytes: bwd.bytes.sum, destination.packets: bwd.packets,
    network.transport: protocol, network.protocol: service, network.bytes: flow.bytes.sum, network.packets: flow.packets,
    event.duration: flow.duration, http.response.body.bytes: http.response_body}
  none: ["@timestamp", event.start, event.action, network.community_id, network.direction, source.nat.ip, source.as.number,
    source.geo.country_name, host.name, source.mac]
Firewall logs (Palo Alto):
  have: {Source Port: src.port, Destination Port: dst.port, Bytes: flow.bytes.sum, Bytes Sent: fwd.bytes.sum,
    Bytes Received: bwd.bytes.sum, Packets: flow.packets, Elapsed Time (sec): flow.duration, pkts_sent: fwd.packets,
    pkts_received: bwd.packets, Source address: src.address, Destination address: dst.address, IP Protocol: protocol, Application: service}
  none: [NAT Source Port, NAT Destination Port, Action, Rule, Source Zone, Inbound Interface, Repeat Count, Session ID, Session End Reason, Flags]
NetMate:
  have: {srcip: src.address, srcport: src.port, dstip: dst.address, dstport: dst.port, proto: protocol, total_fpackets: fwd.packets,
    total_fvolume: fwd.bytes.sum, total_bpackets: bwd.packets, total_bvolume: bwd.bytes.sum, min_fpktl: fwd.bytes.min,
    mean_bpktl: bwd.bytes.mean, max_fiat: fwd.iat.max, std_biat: bwd.iat.std, duration: flow.duration, min_active: flow.active.min,
    mean_idle: flow.idle.mean, fpsh_cnt: fwd.psh.count, burg_cnt: bwd.urg.count, total_fhlen: fwd.header.sum, total_bhlen: bwd.header.sum}
  none: [sflow_fpackets, sflow_bbytes, dscp]
MQTT-IoT-IDS2020:
  have: {ip_src: src.address, ip_dst: dst.address, prt_src: src.port, prt_dst: dst.port, proto: protocol, fwd_num_pkts: fwd.packets,
    bwd_num_pkts: bwd.packets, fwd_mean_iat: fwd.iat.mean, bwd_std_iat: bwd.iat.std, fwd_mean_pkt_len: fwd.bytes.mean,
    bwd_max_pkt_len: bwd.bytes.max, fwd_num_bytes: fwd.bytes.sum, bwd_num_psh_flags: bwd.psh.count, fwd_num_rst_flags: fwd.rst.count}
  none: [is_attack]
NTLFlowLyzer:
  have: {src_ip: src.address, dst_port: dst.port, duration: flow.duration, packets_count: flow.packets, fwd_packets_count: fwd.packets,
    total_payload_bytes: flow.bytes.sum, bwd_total_payload_bytes: bwd.bytes.sum, payload_bytes_variance: flow.bytes.variance,
    fwd_payload_bytes_max: fwd.bytes.max, fwd_total_header_bytes: fwd.header.sum, mean_header_bytes: flow.header.mean,
    fwd_init_win_bytes: fwd.window.first, bytes_rate: flow.bytes.rate, bwd_packets_rate: bwd.packets.rate,
    down_up_rate: flow.down_up_ratio, fin_flag_counts: flow.fin.count, packets_IAT_mean: flow.iat.mean,
    packet_IAT_total: flow.iat.sum, handshake_duration: handshake.duration, syn_flag_percentage_in_total: flow.syn.share}
  none: [flow_id, payload_bytes_median, payload_bytes_skewness, total_header_bytes, max_header_bytes, avg_fwd_bytes_per_bulk,
    fwd_bulk_duration, handshake_state, mean_packets_delta_len, active_median]
CESNET (ipfixprobe):
  have: {SRC_IP: src.address, DST_IP: dst.address, SRC_PORT: src.port, DST_PORT: dst.port, PROTOCOL: protocol, BYTES: fwd.bytes.sum,
    BYTES_REV: bwd.bytes.sum, PACKETS: fwd.packets, PACKETS_REV: bwd.packets, DURATION: flow.duration, IP_TTL: fwd.ttl, IP_TTL_REV: bwd.ttl}
  none: [TIME_FIRST, TIME_LAST, TCP_FLAGS, TCP_FLAGS_REV, PPI_LEN, PPI_DURATION, PPI_ROUNDTRIPS, DST_ASN, TLS_SNI, FLOW_ENDREASON_IDLE, LINK_BIT_FIELD]
ISCX 2012:
  have: {totalSourceBytes: fwd.bytes.sum, totalDestinationBytes: bwd.bytes.sum, totalDestinationPackets: bwd.packets,
    totalSourcePackets: fwd.packets, source: src.address, protocolName: protocol, sourcePort: src.port, destination: dst.address,
    destinationPort: dst.port, appName: service}
  none: [sourcePayloadAsBase64, destinationPayloadAsUTF, direction, sourceTCPFlagsDescription, startDateTime, Tag]
