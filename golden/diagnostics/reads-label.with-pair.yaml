nidsmap: 1
src: KDD99
tgt: UNSW-NB15
fields:
  land: {exact: attack_cat == 'DoS'}
