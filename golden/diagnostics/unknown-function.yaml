nidsmap: 1
dataset: Mine
row: flow
fields:
  sent: {family: count_rate, exact: fwd.packets}
derived:
  bwd.packets: {proxy: flor(sent / 2), why: one reply to two requests}
