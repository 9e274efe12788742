/** The style sheet of the HTML report. */
export const REPORT_STYLE = `
:root {
  color-scheme: light dark;
  --page: light-dark(#f4f6f9, #0d1219);
  --surface: light-dark(#fff, #151c26);
  --line: light-dark(#d9dfe8, #2c3747);
  --text: light-dark(#17202c, #e3e9f1);
  --muted: light-dark(#5a6678, #93a0b3);
  --traffic: light-dark(#0b6cbd, #58aef7);
  --refused: light-dark(#c92a3b, #ff7580);
  --trial: light-dark(#b85c00, #f5a742);
}
* { box-sizing: border-box }
body {
  max-width: 62rem; margin: 0 auto; padding: 1rem; overflow-wrap: anywhere;
  font: 15px/1.5 system-ui, sans-serif; color: var(--text); background: var(--page);
}
h1 { margin: 0.5rem 0 0; font-size: 1.5rem }
h2 { margin: 2rem 0 0.5rem; font-size: 1.15rem }
h3 { margin: 0; font-size: 1rem }
p { margin: 0.4rem 0 }
section, .totals div { padding: 1rem; border: 1px solid var(--line); border-radius: 8px; background: var(--surface) }
section { margin: 0.75rem 0; break-inside: avoid }
code { font: 13px ui-monospace, Menlo, Consolas, monospace }
.muted, dt, th, figure { color: var(--muted) }
.note { padding-left: 0.75rem; border-left: 3px solid var(--trial) }
.totals { display: grid; grid-template-columns: repeat(auto-fit, minmax(9.5rem, 1fr)); gap: 0.75rem; margin: 1rem 0 }
dd { margin: 0 }
dd b { margin-right: 0.25rem; font-size: 1.5rem }
table { width: 100%; margin: 0.75rem 0; border-collapse: collapse; font-variant-numeric: tabular-nums }
table.clients { max-width: 28rem }
th, td { padding: 0.25rem 0; border-bottom: 1px solid var(--line); font-weight: normal; text-align: left }
:is(th, td) + :is(th, td) { padding-left: 0.75rem; text-align: right; overflow-wrap: normal }
figure { display: grid; grid-template-columns: minmax(3rem, auto) 1fr; gap: 0.25rem 0.5rem; margin: 0.75rem 0; font-size: 12px }
figcaption { grid-column: 1 / -1; font-size: 13px }
.scale, .times { display: flex; justify-content: space-between; white-space: nowrap }
.scale { flex-direction: column; line-height: 1; text-align: right }
.times { grid-column: 2 }
svg { width: 100%; height: 7rem; border-block: 1px solid var(--line) }
.traffic svg { fill: var(--traffic) }
.refused svg { fill: var(--refused) }
.trial svg { fill: var(--trial) }
.column { fill: transparent }
g:hover .column { fill: var(--line) }
@media (width < 36rem) {
  .times { grid-column: 1 / -1; font-size: 11px }
  .times :nth-child(2) { display: none }
}
`
