# These judgements are model-labelled from the publisher's documentation.
nidsmap: 1
dataset: KDD99
about: Connections from DARPA's 1998 simulation of an air force network, with content and host features.
credit: Stolfo, Fan, Lee, Prodromidis and Chan, from MIT Lincoln Laboratory's captures; UCI KDD Archive, 1999.
get: https://kdd.ics.uci.edu/databases/kddcup99/kddcup99.html (kddcup.data_10_percent.gz, kddcup.data.gz or corrected.gz)
row: flow

layouts:
  csv:
    order: time  # as published; there is no clock to confirm it
    header: optional
    columns: [duration, protocol_type, service, flag, src_bytes, dst_bytes, land, wrong_fragment, urgent,
      hot, num_failed_logins, logged_in, num_compromised, root_shell, su_attempted, num_root,
      num_file_creations, num_shells, num_access_files, num_outbound_cmds, is_host_login, is_guest_login,
      count, srv_count, serror_rate, srv_serror_rate, rerror_rate, srv_rerror_rate, same_srv_rate,
      diff_srv_rate, srv_diff_host_rate, dst_host_count, dst_host_srv_count, dst_host_same_srv_rate,
      dst_host_diff_srv_rate, dst_host_same_src_port_rate, dst_host_srv_diff_host_rate,
      dst_host_serror_rate, dst_host_srv_serror_rate, dst_host_rerror_rate, dst_host_srv_rerror_rate, label]

label:
  from: [label]
  aliases: [labels, class]
  # The publisher's R2L and U2R are split by what each attack does. The test sets add 17 names.
  classes:
    Benign: [normal]
    DoS: [back, land, neptune, pod, smurf, teardrop, apache2, mailbomb, processtable, udpstorm]
    Recon: [ipsweep, nmap, portsweep, satan, mscan, saint]
    BruteForce: [guess_passwd, snmpguess]
    Web: [phf]
    Backdoor: [rootkit, httptunnel]
    Exploit: [buffer_overflow, loadmodule, perl, imap, named, ps, sendmail, sqlattack, xterm]
    Infiltration: [ftp_write, multihop, spy, warezclient, warezmaster, snmpgetattack, xlock, xsnoop]
    Malware: [worm]
    Attack: [anomaly]  # in copies that name no attacks

fields:
  # One connection
  duration: {family: temporal, exact: flow.duration, unit: s, resolution: 1}
  protocol_type: {family: protocol, exact: protocol, values: {tcp: [tcp], udp: [udp], icmp: [icmp]}}
  service:
    family: protocol
    exact: service
    values: {http: [http, http_8001, http_2784], tls: [http_443], dns: [domain_u, domain], ftp: [ftp],
      ftp_data: [ftp_data], ssh: [ssh], telnet: [telnet], smtp: [smtp], pop2: [pop_2], pop3: [pop_3],
      imap: [imap4], ntp: [ntp_u], ldap: [ldap], irc: [IRC], tftp: [tftp_u], netbios_ns: [netbios_ns],
      netbios_dgm: [netbios_dgm], netbios_ssn: [netbios_ssn], sunrpc: [sunrpc], bgp: [bgp], nntp: [nntp],
      nnsp: [nnsp], auth: [auth], finger: [finger], whois: [whois], gopher: [gopher], x11: [X11],
      rexec: [exec], rlogin: [login], rsh: [shell], klogin: [klogin], kshell: [kshell], printer: [printer],
      sql_net: [sql_net], uucp: [uucp], uucp_path: [uucp_path], echo: [echo], discard: [discard],
      daytime: [daytime], time: [time], systat: [systat], netstat: [netstat], name: [name],
      hostnames: [hostnames], csnet_ns: [csnet_ns], iso_tsap: [iso_tsap], z39_50: [Z39_50], supdup: [supdup],
      link: [link], mtp: [mtp], rje: [rje], remote_job: [remote_job], courier: [courier], ctf: [ctf],
      efs: [efs], vmnet: [vmnet], aol: [aol], harvest: [harvest], pm_dump: [pm_dump], private: [private],
      icmp_echo: [eco_i], icmp_echo_reply: [ecr_i], icmp_unreachable: [urp_i, urh_i],
      icmp_redirect: [red_i], icmp_timestamp: [tim_i], other: [other]}
  flag: {family: protocol, exact: connection.state, about: always SF for UDP and ICMP}
  src_bytes: {family: volume, exact: fwd.payload.sum, unit: B}
  dst_bytes: {family: volume, exact: bwd.payload.sum, unit: B}
  land: {family: host, exact: flow.land}
  wrong_fragment: {family: error, exact: flow.wrong_fragments}
  urgent: {family: header, exact: flow.urg.count}

  # What happened inside the session
  hot: {family: content, zero_fill: counts suspicious actions read from the session's text}
  num_failed_logins: {family: content, zero_fill: needs the session's text}
  logged_in: {family: content, zero_fill: "needs the session's text; also set for HTTP and SMTP, so it is no FTP login flag"}
  num_compromised: {family: content, zero_fill: needs the session's text}
  root_shell: {family: content, zero_fill: needs the session's text}
  su_attempted: {family: content, zero_fill: needs the session's text}
  num_root: {family: content, zero_fill: needs the session's text}
  num_file_creations: {family: content, zero_fill: needs the session's text}
  num_shells: {family: content, zero_fill: needs the session's text}
  num_access_files: {family: content, zero_fill: needs the session's text}
  num_outbound_cmds: {family: content, zero_fill: always 0 as published}
  is_host_login: {family: content, zero_fill: needs the login name, aliases: [is_hot_login]}
  is_guest_login: {family: content, zero_fill: needs the login name}

  # The last 2 s
  count: {family: host, exact: dst_host.connections, about: stops at 511}
  srv_count: {family: host, exact: service.connections, about: stops at 511}
  serror_rate: {family: host, exact: dst_host.syn_error.share}
  srv_serror_rate: {family: host, exact: service.syn_error.share}
  rerror_rate: {family: host, exact: dst_host.rejected.share}
  srv_rerror_rate: {family: host, exact: service.rejected.share}
  same_srv_rate: {family: host, exact: dst_host.same_service.share}
  diff_srv_rate: {family: host, zero_fill: "often not 1 - same_srv_rate, and no published definition gives its values"}
  srv_diff_host_rate: {family: host, zero_fill: no published definition says how the other hosts are counted}

  # A window of connections, documented as 100 although the counts reach 255
  dst_host_count: {family: host, proxy: dst_host.last100.connections, why: its window holds up to 255 connections}
  dst_host_srv_count: {family: host, proxy: service.last100.connections, why: its window holds up to 255 connections, about: "can exceed dst_host_count, so it spans hosts"}
  dst_host_same_srv_rate: {family: host, proxy: dst_host.last100.same_service.share, why: its window holds up to 255 connections}
  dst_host_diff_srv_rate: {family: host, zero_fill: "often not 1 - dst_host_same_srv_rate, and no published definition gives its values"}
  dst_host_same_src_port_rate: {family: host, proxy: dst_host.last100.same_src_port.share, why: its window holds up to 255 connections}
  dst_host_srv_diff_host_rate: {family: host, zero_fill: no published definition says how the other hosts are counted}
  dst_host_serror_rate: {family: host, proxy: dst_host.last100.syn_error.share, why: its window holds up to 255 connections}
  dst_host_srv_serror_rate: {family: host, proxy: service.last100.syn_error.share, why: its window holds up to 255 connections}
  dst_host_rerror_rate: {family: host, proxy: dst_host.last100.rejected.share, why: its window holds up to 255 connections}
  dst_host_srv_rerror_rate: {family: host, proxy: service.last100.rejected.share, why: its window holds up to 255 connections}

derived:
  fwd.payload.rate: &coarse {zero_fill: "durations are whole seconds, and nearly all are 0"}
  bwd.payload.rate: *coarse
  flow.payload.rate: *coarse

tests:
  - rows: [{duration: 3, src_bytes: 200, dst_bytes: 1300}]
    expect: [{flow.duration: 3, fwd.payload.sum: 200, flow.payload.sum: 1500}]
  - rows: [{protocol_type: udp, service: domain_u}, {protocol_type: tcp, service: http_443}]
    expect: [{protocol: udp, service: dns, dst.port: 53}, {service: tls, dst.port: 443}]
  - rows:
      - {protocol_type: tcp, flag: S0, dst_bytes: 0}
      - {protocol_type: tcp, flag: REJ, dst_bytes: 0}
      - {protocol_type: udp, flag: SF, dst_bytes: 0}
      - {protocol_type: udp, flag: SF, dst_bytes: 90}
    expect: [{transaction.state: REQ}, {transaction.state: RST}, {transaction.state: INT}, {transaction.state: CON}]
  - rows: [{count: 40, same_srv_rate: 0.25}]
    expect: [{dst_host.connections: 40, dst_service.connections: 10}]
