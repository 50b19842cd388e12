"""The page's style sheet. Print is always dark ink on white."""

from nidsmap.report.html.markup import Markup

STYLE = Markup("""
:root {
  color-scheme: light; --paper: #fff; --ink: #1b1f24; --soft: #565f6b; --rule: #d9dee4;
  --heat: 47, 129, 247; --caution: #9a6700; --caution-paper: #fff8dc;
  --c0: #0067b1; --c1: #c85200; --c2: #00805c; --c3: #a6478a; --c4: #8a6d00; --c5: #4b5563;
}
@media screen and (prefers-color-scheme: dark) {
  :root {
    color-scheme: dark; --paper: #11151a; --ink: #eef1f5; --soft: #a6b0bc; --rule: #333b45;
    --caution: #e3b341; --caution-paper: #2b2410;
    --c0: #63b8f2; --c1: #ff9d54; --c2: #3ecfa0; --c3: #eb94cf; --c4: #e6d34d; --c5: #c3cad4;
  }
}
* { box-sizing: border-box; print-color-adjust: exact; -webkit-print-color-adjust: exact }
body {
  max-width: 62rem; margin: 0 auto; padding: 2rem 1.25rem; overflow-wrap: break-word;
  background: var(--paper); color: var(--ink); font: 15px/1.5 system-ui, sans-serif;
}
h1 { margin: 0 0 .5rem; font-size: 1.7rem; line-height: 1.2 }
h2 { margin: 0 0 .6rem; font-size: 1.05rem }
p, ul { margin: .6rem 0 }
ul { padding-left: 1.2rem }
a { color: var(--c0) }
header p { margin: .1rem 0; color: var(--soft) }
nav ol { columns: 2 20rem; padding-left: 1.8rem; font-size: .9rem }
section { margin: 1.6rem 0; padding-top: 1rem; border-top: 1px solid var(--rule) }
section section { margin: 0; padding: 0; border: 0 }
.main { font-weight: 700 }
.caution, header .caution {
  margin: .6rem 0; padding: .45rem .8rem; list-style: none; color: var(--ink);
  border-left: 4px solid var(--caution); background: var(--caution-paper);
}
li.caution { margin: 0 0 2px -1.2rem; padding-block: .25rem }
.caution::before { content: "! "; font-weight: 900; margin-right: .3rem }
.table, .matrix, .ranges, pre { max-width: 100%; overflow-x: auto }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .22rem .7rem; text-align: left }
thead th { vertical-align: bottom; font-size: .85rem; border-bottom: 1px solid var(--soft) }
.table td { border-bottom: 1px solid var(--rule) }
.number { text-align: right }
td.number, .short, .bar { white-space: nowrap }
.quoted { font-style: italic; color: var(--soft) }
td.quoted[style] { color: var(--ink) }
.bar { font-family: monospace; color: var(--c0) }
.figures { display: flex; flex-wrap: wrap; gap: 1rem 1.6rem; margin-bottom: .6rem }
figure { margin: 0 }
figcaption { font-size: .9rem; font-weight: 600 }
.matrix th { font-size: .85rem; font-weight: 400; border: 0; padding: .2rem .4rem }
.matrix thead th { text-align: center }
.matrix .corner {
  padding: 0; text-align: left; font-size: .7rem; line-height: 1.2; color: var(--soft);
}
.matrix .corner div { text-align: right }
.matrix tbody th { padding-left: 0 }
.matrix td {
  min-width: 4rem; height: 2.7rem; padding: .2rem .4rem; text-align: center; line-height: 1.15;
  border: 1px solid var(--rule);
}
.matrix small { display: block; font-size: .72rem }
.matrix .right { outline: 1.5px solid var(--ink); outline-offset: -2px }
.matrix .none, .key { color: var(--soft) }
.key { font-size: .8rem }
.key span { display: inline-flex; margin: 0 .4rem; border: 1px solid var(--rule) }
.key i { width: 1.1rem; height: .65rem }
.ranges { margin-top: 1rem }
.ranges table { width: 100%; table-layout: fixed }
.ranges th { width: 26%; font-weight: inherit }
.ranges th, .ranges td { padding-block: 0 }
.ranges .number { width: 15rem }
.ranges .track { padding: 0 }
.ranges svg { display: block; width: 100%; height: 1.6rem }
.lines { width: 28.5rem; max-width: 100% }
.lines > svg { display: block; width: 100% }
.legend { display: flex; flex-wrap: wrap; gap: 0 1rem; margin: 0 0 0 3.5rem; font-size: .85rem }
.legend svg { width: 30px; height: 14px; margin-right: .35rem; vertical-align: -2px }
svg text { font-size: 12px; fill: var(--soft) }
.grid { stroke: var(--rule) }
.zero { stroke: var(--soft) }
.mark { stroke: var(--soft); stroke-dasharray: 2 3 }
.stroke, .bars { fill: none; stroke: currentColor; stroke-width: 1.8; stroke-linejoin: round }
.bars { stroke-width: 1.1 }
.dashed { stroke-dasharray: 5 4 }
.marker { fill: currentColor }
.hollow { fill: var(--paper); stroke: currentColor; stroke-width: 1.4 }
.c0 { color: var(--c0) } .c1 { color: var(--c1) } .c2 { color: var(--c2) }
.c3 { color: var(--c3) } .c4 { color: var(--c4) } .c5 { color: var(--c5) }
@media screen and (max-width: 44rem) {
  body { font-size: 13px }
  th, td { padding-inline: .35rem }
  .ranges .number { width: 24%; font-size: .7rem; white-space: normal }
  .ranges text { font-size: 9px }
}
@page { margin: 14mm }
@media print {
  :root { font-size: 11.5px }
  body { max-width: none; padding: 0; font-size: 1rem }
  nav { display: none }
  .short { white-space: normal }
  section, figure, tr { break-inside: avoid }
  h2 { break-after: avoid }
  th, td { padding-inline: .45rem }
  .table, .matrix, .ranges { overflow: visible }
}
""")
