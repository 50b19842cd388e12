nidsmap: 1
dataset: Mine
row: flow
fields:
  sent: {family: count_rate, exact: fwd.packets}
derived:
  bwd.packets: {proxy: if(sent > 1, sent, 0), why: replies mirror requests}
