# These judgements are model-labelled from the publisher's documentation.
nidsmap: 1
dataset: NSL-KDD
extends: KDD99
about: KDD99's connections without their repeats, resampled to favour the hard ones, and shuffled.
credit: Mahbod Tavallaee, Ebrahim Bagheri, Wei Lu and Ali A. Ghorbani, University of New Brunswick, 2009.
get: https://www.unb.ca/cic/datasets/nsl.html (KDDTrain+ and KDDTest+, as either .txt or .arff)

layouts:
  text:
    order: arbitrary
    header: optional
    columns: [duration, protocol_type, service, flag, src_bytes, dst_bytes, land, wrong_fragment, urgent, hot,
      num_failed_logins, logged_in, num_compromised, root_shell, su_attempted, num_root, num_file_creations,
      num_shells, num_access_files, num_outbound_cmds, is_host_login, is_guest_login, count, srv_count, serror_rate,
      srv_serror_rate, rerror_rate, srv_rerror_rate, same_srv_rate, diff_srv_rate, srv_diff_host_rate,
      dst_host_count, dst_host_srv_count, dst_host_same_srv_rate, dst_host_diff_srv_rate,
      dst_host_same_src_port_rate, dst_host_srv_diff_host_rate, dst_host_serror_rate, dst_host_srv_serror_rate,
      dst_host_rerror_rate, dst_host_srv_rerror_rate, label, difficulty]
  arff:  # the label is only `normal` or `anomaly`
    order: arbitrary
    header: optional
    columns: [duration, protocol_type, service, flag, src_bytes, dst_bytes, land, wrong_fragment, urgent, hot,
      num_failed_logins, logged_in, num_compromised, root_shell, su_attempted, num_root, num_file_creations,
      num_shells, num_access_files, num_outbound_cmds, is_host_login, is_guest_login, count, srv_count, serror_rate,
      srv_serror_rate, rerror_rate, srv_rerror_rate, same_srv_rate, diff_srv_rate, srv_diff_host_rate,
      dst_host_count, dst_host_srv_count, dst_host_same_srv_rate, dst_host_diff_srv_rate,
      dst_host_same_src_port_rate, dst_host_srv_diff_host_rate, dst_host_serror_rate, dst_host_srv_serror_rate,
      dst_host_rerror_rate, dst_host_srv_rerror_rate, class]

fields:
  difficulty:
    family: identifier
    aliases: [difficulty_level, level]
    about: how many of 21 classifiers got the row's label right, so it is no feature

tests:
  - rows: [{duration: 7, protocol_type: tcp, service: ftp, src_bytes: 120, dst_bytes: 480, difficulty: 18}]
    expect: [{flow.duration: 7, dst.port: 21, flow.payload.sum: 600}]
  - layout: arff
    rows: [{count: 20, same_srv_rate: 0.5, flag: REJ}]
    expect: [{dst_service.connections: 10, connection.state: REJ}]
