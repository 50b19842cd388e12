# These judgements are model-labelled from the publisher's documentation and Wireshark's field reference.
nidsmap: 1
dataset: AWID2
extends: AWID3
about: 802.11 frames from a small WEP network, dissected by Wireshark as far as the MAC layer.
credit: Constantinos Kolias, Georgios Kambourakis, Angelos Stavrou and Stefanos Gritzalis, University of the Aegean, 2016.
get: https://icsdweb.aegean.gr/awid/awid2 (an ATK or a CLS set, sent on request)

layouts:
  csv:
    order: time
    time: frame.time_epoch
    header: optional
    columns: [frame.interface_id, frame.dlt, frame.offset_shift, frame.time_epoch, frame.time_delta,
      frame.time_delta_displayed, frame.time_relative, frame.len, frame.cap_len, frame.marked, frame.ignored,
      radiotap.version, radiotap.pad, radiotap.length, radiotap.present.tsft, radiotap.present.flags,
      radiotap.present.rate, radiotap.present.channel, radiotap.present.fhss, radiotap.present.dbm_antsignal,
      radiotap.present.dbm_antnoise, radiotap.present.lock_quality, radiotap.present.tx_attenuation,
      radiotap.present.db_tx_attenuation, radiotap.present.dbm_tx_power, radiotap.present.antenna,
      radiotap.present.db_antsignal, radiotap.present.db_antnoise, radiotap.present.rxflags,
      radiotap.present.xchannel, radiotap.present.mcs, radiotap.present.ampdu, radiotap.present.vht,
      radiotap.present.reserved, radiotap.present.rtap_ns, radiotap.present.vendor_ns, radiotap.present.ext,
      radiotap.mactime, radiotap.flags.cfp, radiotap.flags.preamble, radiotap.flags.wep, radiotap.flags.frag,
      radiotap.flags.fcs, radiotap.flags.datapad, radiotap.flags.badfcs, radiotap.flags.shortgi, radiotap.datarate,
      radiotap.channel.freq, radiotap.channel.type.turbo, radiotap.channel.type.cck, radiotap.channel.type.ofdm,
      radiotap.channel.type.2ghz, radiotap.channel.type.5ghz, radiotap.channel.type.passive,
      radiotap.channel.type.dynamic, radiotap.channel.type.gfsk, radiotap.channel.type.gsm,
      radiotap.channel.type.sturbo, radiotap.channel.type.half, radiotap.channel.type.quarter,
      radiotap.dbm_antsignal, radiotap.antenna, radiotap.rxflags.badplcp, wlan.fc.type_subtype, wlan.fc.version,
      wlan.fc.type, wlan.fc.subtype, wlan.fc.ds, wlan.fc.frag, wlan.fc.retry, wlan.fc.pwrmgt, wlan.fc.moredata,
      wlan.fc.protected, wlan.fc.order, wlan.duration, wlan.ra, wlan.da, wlan.ta, wlan.sa, wlan.bssid, wlan.frag,
      wlan.seq, wlan.bar.type, wlan.ba.control.ackpolicy, wlan.ba.control.multitid, wlan.ba.control.cbitmap,
      wlan.bar.compressed.tidinfo, wlan.ba.bm, wlan.fcs_good, wlan_mgt.fixed.capabilities.ess,
      wlan_mgt.fixed.capabilities.ibss, wlan_mgt.fixed.capabilities.cfpoll.ap, wlan_mgt.fixed.capabilities.privacy,
      wlan_mgt.fixed.capabilities.preamble, wlan_mgt.fixed.capabilities.pbcc, wlan_mgt.fixed.capabilities.agility,
      wlan_mgt.fixed.capabilities.spec_man, wlan_mgt.fixed.capabilities.short_slot_time,
      wlan_mgt.fixed.capabilities.apsd, wlan_mgt.fixed.capabilities.radio_measurement,
      wlan_mgt.fixed.capabilities.dsss_ofdm, wlan_mgt.fixed.capabilities.del_blk_ack,
      wlan_mgt.fixed.capabilities.imm_blk_ack, wlan_mgt.fixed.listen_ival, wlan_mgt.fixed.current_ap,
      wlan_mgt.fixed.status_code, wlan_mgt.fixed.timestamp, wlan_mgt.fixed.beacon, wlan_mgt.fixed.aid,
      wlan_mgt.fixed.reason_code, wlan_mgt.fixed.auth.alg, wlan_mgt.fixed.auth_seq, wlan_mgt.fixed.category_code,
      wlan_mgt.fixed.htact, wlan_mgt.fixed.chanwidth, wlan_mgt.fixed.fragment, wlan_mgt.fixed.sequence,
      wlan_mgt.tagged.all, wlan_mgt.ssid, wlan_mgt.ds.current_channel, wlan_mgt.tim.dtim_count,
      wlan_mgt.tim.dtim_period, wlan_mgt.tim.bmapctl.multicast, wlan_mgt.tim.bmapctl.offset,
      wlan_mgt.country_info.environment, wlan_mgt.rsn.version, wlan_mgt.rsn.gcs.type, wlan_mgt.rsn.pcs.count,
      wlan_mgt.rsn.akms.count, wlan_mgt.rsn.akms.type, wlan_mgt.rsn.capabilities.preauth,
      wlan_mgt.rsn.capabilities.no_pairwise, wlan_mgt.rsn.capabilities.ptksa_replay_counter,
      wlan_mgt.rsn.capabilities.gtksa_replay_counter, wlan_mgt.rsn.capabilities.mfpr,
      wlan_mgt.rsn.capabilities.mfpc, wlan_mgt.rsn.capabilities.peerkey, wlan_mgt.tcprep.trsmt_pow,
      wlan_mgt.tcprep.link_mrg, wlan.wep.iv, wlan.wep.key, wlan.wep.icv, wlan.tkip.extiv, wlan.ccmp.extiv,
      wlan.qos.tid, wlan.qos.priority, wlan.qos.eosp, wlan.qos.ack, wlan.qos.amsdupresent,
      wlan.qos.buf_state_indicated, wlan.qos.bit4, wlan.qos.txop_dur_req, wlan.qos.buf_state_indicated.1, data.len,
      class]

label:
  from: [class]
  aliases: [Label]
  # The CLS sets name only the first of each line, and the ATK sets the rest.
  classes:
    Benign: [normal]
    DoS: [flooding, amok, authentication_request, beacon, cts, deauthentication, disassociation, power_saving,
      probe_request, probe_response, rts]
    Spoofing: [impersonation, cafe_latte, evil_twin, hirte]
    Injection: [injection, arp, chop_chop, fragmentation]

derived:
  wlan.bad_checksum: {exact: not wlan.fcs_good}
  flow.down_up_ratio: {zero_fill: "on a wireless link it counts RTS and block acknowledgement frames, not replies"}
  packet.retransmission: &encrypted {zero_fill: nothing above the MAC layer was decrypted}
  http.response_body: *encrypted

# Columns that AWID3 has under the same name are inherited.
fields:
  frame.interface_id: {family: identifier}
  frame.dlt: {family: wireless, type: text, zero_fill: always absent}
  frame.offset_shift: {family: temporal, unit: s, zero_fill: "Wireshark's own shift of the clock, always 0"}
  frame.time_epoch: {family: identifier, type: time, unit: s, resolution: 1e-6}
  frame.cap_len: {same_as: frame.len, about: frames were captured whole}
  frame.marked: {family: wireless, zero_fill: a mark in Wireshark's window}
  frame.ignored: {family: wireless, zero_fill: a mark in Wireshark's window}

  radiotap.version: {family: wireless, zero_fill: set by the capturing card's driver}
  radiotap.pad: {family: wireless, zero_fill: set by the capturing card's driver}
  radiotap.present.flags: {family: wireless, zero_fill: set by the capturing card's driver}
  radiotap.present.rate: {family: wireless, zero_fill: set by the capturing card's driver}
  radiotap.present.channel: {family: wireless, zero_fill: set by the capturing card's driver}
  radiotap.present.fhss: {family: wireless, zero_fill: set by the capturing card's driver}
  radiotap.present.dbm_antsignal: {family: wireless, zero_fill: set by the capturing card's driver}
  radiotap.present.dbm_antnoise: {family: wireless, zero_fill: set by the capturing card's driver}
  radiotap.present.lock_quality: {family: wireless, zero_fill: set by the capturing card's driver}
  radiotap.present.tx_attenuation: {family: wireless, zero_fill: set by the capturing card's driver}
  radiotap.present.db_tx_attenuation: {family: wireless, zero_fill: set by the capturing card's driver}
  radiotap.present.dbm_tx_power: {family: wireless, zero_fill: set by the capturing card's driver}
  radiotap.present.antenna: {family: wireless, zero_fill: set by the capturing card's driver}
  radiotap.present.db_antsignal: {family: wireless, zero_fill: set by the capturing card's driver}
  radiotap.present.db_antnoise: {family: wireless, zero_fill: set by the capturing card's driver}
  radiotap.present.rxflags: {family: wireless, zero_fill: set by the capturing card's driver}
  radiotap.present.xchannel: {family: wireless, zero_fill: set by the capturing card's driver}
  radiotap.present.mcs: {family: wireless, zero_fill: set by the capturing card's driver}
  radiotap.present.ampdu: {family: wireless, zero_fill: set by the capturing card's driver}
  radiotap.present.vht: {family: wireless, zero_fill: set by the capturing card's driver}
  radiotap.present.reserved: {family: wireless, zero_fill: set by the capturing card's driver}
  radiotap.present.rtap_ns: {family: wireless, zero_fill: set by the capturing card's driver}
  radiotap.present.vendor_ns: {family: wireless, zero_fill: set by the capturing card's driver}
  radiotap.present.ext: {family: wireless, zero_fill: set by the capturing card's driver}
  radiotap.flags.cfp: {family: wireless, zero_fill: set by the capturing card's driver}
  radiotap.flags.preamble: {family: wireless, zero_fill: set by the capturing card's driver}
  radiotap.flags.wep: {family: wireless, zero_fill: set by the capturing card's driver}
  radiotap.flags.frag: {family: wireless, zero_fill: set by the capturing card's driver}
  radiotap.flags.fcs: {family: wireless, zero_fill: set by the capturing card's driver}
  radiotap.flags.datapad: {family: wireless, zero_fill: set by the capturing card's driver}
  radiotap.flags.badfcs: {family: wireless, zero_fill: set by the capturing card's driver}
  radiotap.flags.shortgi: {family: wireless, zero_fill: set by the capturing card's driver}
  radiotap.datarate: {family: wireless, exact: radio.rate, unit: Mbit/s}
  radiotap.channel.type.turbo: {family: wireless, zero_fill: a mode of the capturing card's channel}
  radiotap.channel.type.cck: {same_as: radiotap.channel.flags.cck}
  radiotap.channel.type.ofdm: {same_as: radiotap.channel.flags.ofdm}
  radiotap.channel.type.2ghz: {family: wireless, zero_fill: a mode of the capturing card's channel}
  radiotap.channel.type.5ghz: {family: wireless, zero_fill: a mode of the capturing card's channel}
  radiotap.channel.type.passive: {family: wireless, zero_fill: a mode of the capturing card's channel}
  radiotap.channel.type.dynamic: {family: wireless, zero_fill: a mode of the capturing card's channel}
  radiotap.channel.type.gfsk: {family: wireless, zero_fill: a mode of the capturing card's channel}
  radiotap.channel.type.gsm: {family: wireless, zero_fill: a mode of the capturing card's channel}
  radiotap.channel.type.sturbo: {family: wireless, zero_fill: a mode of the capturing card's channel}
  radiotap.channel.type.half: {family: wireless, zero_fill: a mode of the capturing card's channel}
  radiotap.channel.type.quarter: {family: wireless, zero_fill: a mode of the capturing card's channel}
  radiotap.dbm_antsignal: {family: wireless, exact: radio.signal, unit: dBm, leaks: each station stays in one place}
  radiotap.antenna: {family: wireless, zero_fill: set by the capturing card's driver}
  radiotap.rxflags.badplcp: {family: wireless, zero_fill: set by the capturing card's driver}

  wlan.fc.type_subtype: {family: wireless, type: category, zero_fill: repeats wlan.fc.type and wlan.fc.subtype}
  wlan.fc.version: {family: wireless, zero_fill: 0 in every valid frame}
  wlan.frag: {family: wireless, zero_fill: a fragment's place in its frame}
  wlan.bar.type: {family: wireless, zero_fill: a detail of one block acknowledgement}
  wlan.ba.control.ackpolicy: {family: wireless, zero_fill: a detail of one block acknowledgement}
  wlan.ba.control.multitid: {family: wireless, zero_fill: a detail of one block acknowledgement}
  wlan.ba.control.cbitmap: {family: wireless, zero_fill: a detail of one block acknowledgement}
  wlan.bar.compressed.tidinfo: {family: wireless, zero_fill: a detail of one block acknowledgement}
  wlan.ba.bm: {family: wireless, type: text, zero_fill: raw bytes}
  wlan.fcs_good: {family: wireless, zero_fill: the opposite of wlan.bad_checksum; that is derived from it}

  wlan_mgt.fixed.capabilities.ess: {same_as: wlan.fixed.capabilities.ess}
  wlan_mgt.fixed.capabilities.ibss: {same_as: wlan.fixed.capabilities.ibss}
  wlan_mgt.fixed.capabilities.cfpoll.ap: {family: wireless, zero_fill: a capability that the sender announces}
  wlan_mgt.fixed.capabilities.privacy: {family: wireless, zero_fill: a capability that the sender announces}
  wlan_mgt.fixed.capabilities.preamble: {family: wireless, zero_fill: a capability that the sender announces}
  wlan_mgt.fixed.capabilities.pbcc: {family: wireless, zero_fill: a capability that the sender announces}
  wlan_mgt.fixed.capabilities.agility: {family: wireless, zero_fill: a capability that the sender announces}
  wlan_mgt.fixed.capabilities.spec_man: {family: wireless, zero_fill: a capability that the sender announces}
  wlan_mgt.fixed.capabilities.short_slot_time: {family: wireless, zero_fill: a capability that the sender announces}
  wlan_mgt.fixed.capabilities.apsd: {family: wireless, zero_fill: a capability that the sender announces}
  wlan_mgt.fixed.capabilities.radio_measurement: {family: wireless, zero_fill: a capability that the sender announces}
  wlan_mgt.fixed.capabilities.dsss_ofdm: {family: wireless, zero_fill: a capability that the sender announces}
  wlan_mgt.fixed.capabilities.del_blk_ack: {family: wireless, zero_fill: a capability that the sender announces}
  wlan_mgt.fixed.capabilities.imm_blk_ack: {family: wireless, zero_fill: a capability that the sender announces}
  wlan_mgt.fixed.listen_ival: {family: wireless, zero_fill: a detail of one management frame}
  wlan_mgt.fixed.current_ap: {family: identifier}
  wlan_mgt.fixed.status_code: {family: wireless, zero_fill: a detail of one management frame}
  wlan_mgt.fixed.timestamp: {family: identifier}
  wlan_mgt.fixed.beacon: {same_as: wlan.fixed.beacon}
  wlan_mgt.fixed.aid: {family: identifier}
  wlan_mgt.fixed.reason_code: {same_as: wlan.fixed.reason_code}
  wlan_mgt.fixed.auth.alg: {family: wireless, zero_fill: a detail of one management frame}
  wlan_mgt.fixed.auth_seq: {family: wireless, zero_fill: a detail of one management frame}
  wlan_mgt.fixed.category_code: {family: wireless, zero_fill: a detail of one management frame}
  wlan_mgt.fixed.htact: {family: wireless, zero_fill: a detail of one management frame}
  wlan_mgt.fixed.chanwidth: {family: wireless, zero_fill: a detail of one management frame}
  wlan_mgt.fixed.fragment: {family: wireless, zero_fill: a detail of one block acknowledgement}
  wlan_mgt.fixed.sequence: {family: identifier}
  wlan_mgt.tagged.all: {family: wireless, zero_fill: marks a frame with tagged parameters}
  wlan_mgt.ssid: {family: identifier}
  wlan_mgt.ds.current_channel: {family: wireless, leaks: tells the access points apart, zero_fill: "the channel that the sender announces, not the one that it was heard on"}
  wlan_mgt.tim.dtim_count: {family: wireless, zero_fill: a detail of a beacon's traffic map}
  wlan_mgt.tim.dtim_period: {family: wireless, zero_fill: a detail of a beacon's traffic map}
  wlan_mgt.tim.bmapctl.multicast: {family: wireless, zero_fill: a detail of a beacon's traffic map}
  wlan_mgt.tim.bmapctl.offset: {family: wireless, zero_fill: a detail of a beacon's traffic map}
  wlan_mgt.country_info.environment: {family: wireless, leaks: tells the access points apart, zero_fill: an access point's setting}
  wlan_mgt.rsn.version: {family: wireless, zero_fill: a detail of WPA2's negotiation}
  wlan_mgt.rsn.gcs.type: {family: wireless, zero_fill: a detail of WPA2's negotiation}
  wlan_mgt.rsn.pcs.count: {family: wireless, zero_fill: a detail of WPA2's negotiation}
  wlan_mgt.rsn.akms.count: {family: wireless, zero_fill: a detail of WPA2's negotiation}
  wlan_mgt.rsn.akms.type: {family: wireless, zero_fill: a detail of WPA2's negotiation}
  wlan_mgt.rsn.capabilities.preauth: {family: wireless, zero_fill: a detail of WPA2's negotiation}
  wlan_mgt.rsn.capabilities.no_pairwise: {family: wireless, zero_fill: a detail of WPA2's negotiation}
  wlan_mgt.rsn.capabilities.ptksa_replay_counter: {family: wireless, zero_fill: a detail of WPA2's negotiation}
  wlan_mgt.rsn.capabilities.gtksa_replay_counter: {family: wireless, zero_fill: a detail of WPA2's negotiation}
  wlan_mgt.rsn.capabilities.mfpr: {family: wireless, zero_fill: a detail of WPA2's negotiation}
  wlan_mgt.rsn.capabilities.mfpc: {same_as: wlan.rsn.capabilities.mfpc}
  wlan_mgt.rsn.capabilities.peerkey: {family: wireless, zero_fill: a detail of WPA2's negotiation}
  wlan_mgt.tcprep.trsmt_pow: {family: wireless, zero_fill: a detail of one transmit power report}
  wlan_mgt.tcprep.link_mrg: {family: wireless, zero_fill: a detail of one transmit power report}

  wlan.wep.iv: {family: identifier}
  wlan.wep.key: {family: wireless, zero_fill: which of the four WEP keys was used}
  wlan.wep.icv: {family: identifier}
  wlan.tkip.extiv: {family: identifier}
  wlan.ccmp.extiv: {family: identifier}
  wlan.qos.tid: {family: wireless, zero_fill: a detail of one frame's QoS control}
  wlan.qos.priority: {family: wireless, zero_fill: a detail of one frame's QoS control}
  wlan.qos.eosp: {family: wireless, zero_fill: a detail of one frame's QoS control}
  wlan.qos.ack: {family: wireless, zero_fill: a detail of one frame's QoS control}
  wlan.qos.amsdupresent: {family: wireless, zero_fill: a detail of one frame's QoS control}
  wlan.qos.buf_state_indicated: {family: wireless, zero_fill: a detail of one frame's QoS control}
  wlan.qos.bit4: {family: wireless, zero_fill: a detail of one frame's QoS control}
  wlan.qos.txop_dur_req: {family: wireless, zero_fill: a detail of one frame's QoS control}
  wlan.qos.buf_state_indicated.1: {family: wireless, zero_fill: a detail of one frame's QoS control}

tests:
  - rows: [{frame.len: 166, radiotap.length: 38, wlan.fc.type: 2, wlan.fc.subtype: 0, wlan.fc.ds: "0x01", wlan.fcs_good: 1}]
    expect: [{packet.frame_bytes: 128, packet.link_payload: 100, wlan.ds: to_ds, wlan.bad_checksum: 0}]
  - rows: [{radiotap.datarate: 5.5, radiotap.dbm_antsignal: -58, wlan_mgt.fixed.reason_code: "0x000f", wlan_mgt.fixed.beacon: "?"}]
    expect: [{radio.rate: 5500000, radio.signal: -58, wlan.reason: 15, wlan.beacon_interval: null}]
  - rows:
      - {frame.time_epoch: 1400000000.25, frame.len: 138, radiotap.length: 38, wlan.ta: a, wlan.ra: b}
      - {frame.time_epoch: 1400000000.75, frame.len: 98, radiotap.length: 38, wlan.ta: b, wlan.ra: a}
    expect: [{flow.packets: 1}, {flow.duration: 0.5, fwd.frame_bytes.sum: 100, bwd.frame_bytes.sum: 60}]
