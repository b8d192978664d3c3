/** Part of each page, which then takes one request on a slow connection. */
export const STYLE = `
:root {
  color-scheme: light dark;
  --page: #f2f5f4; --card: #fff; --ink: #14201c; --soft: #56645f; --line: #e2e8e5; --edge: #86948f;
  --accent: #0b7559; --on-accent: #fff; --tint: #e1f3ec; --failed: #b3261e; --failed-tint: #fde9e7;
  --banner: linear-gradient(160deg, #0a5c47, #0c7a5d);
  --side: max(1rem, 50% - 28rem);
  font: 16px/1.45 system-ui, sans-serif;
  accent-color: var(--accent);
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #0d1311; --card: #18201d; --ink: #e6edea; --soft: #9cada6; --line: #28332f; --edge: #63736d;
    --accent: #4fd1a5; --on-accent: #06251b; --tint: #173a2f; --failed: #ff9a91; --failed-tint: #411e1b;
    --banner: linear-gradient(160deg, #0b3429, #0d5240);
  }
}
* { box-sizing: border-box; }
body { margin: 0; background: var(--page); color: var(--ink); overflow-wrap: anywhere; }
h1, p, dl, dd { margin: 0; }
a { color: var(--accent); font-weight: 600; text-decoration: none; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }
input, textarea, button { font: inherit; color: inherit; }
input[type=text], input[type=search], button { min-height: 3rem; padding: 0 1rem; border-radius: .75rem; }
input[type=text], input[type=search] { width: 100%; border: 1px solid var(--edge); background: var(--card); }
textarea { width: 100%; padding: .75rem 1rem; border: 1px solid var(--edge); border-radius: .75rem; background: var(--card); }
::placeholder { color: var(--soft); opacity: .85; }
button { border: 0; background: var(--accent); color: var(--on-accent); font-weight: 600; cursor: pointer; }

header { padding: 1rem var(--side) 1.25rem; border-radius: 0 0 1.5rem 1.5rem; background: var(--banner); color: #fff; }
header :focus-visible { outline-color: #fff; }
h1 { font-size: 1.75rem; line-height: 1.2; letter-spacing: -.02em; }
.top { display: flex; align-items: center; justify-content: space-between; font-size: .8125rem; }
.top span, .updated, dt { color: #d3f0e5; }
.top span { font-weight: 600; letter-spacing: .06em; text-transform: uppercase; }
.top span { margin-right: auto; }
.top a { margin-left: .5rem; overflow: hidden; max-width: 9rem; text-overflow: ellipsis; white-space: nowrap; }
.top a { padding: .5rem .875rem; border-radius: 2rem; background: #0003; color: #fff; }
.updated { margin-top: .25rem; font-size: .8125rem; }
.totals { display: flex; flex-wrap: wrap; gap: .5rem; margin-top: 1rem; }
.totals + .updated { margin-top: .75rem; }
.totals div { flex: 1 1 auto; padding: .75rem 1rem; border-radius: 1rem; background: #0003; }
dt { font-size: .875rem; }
dd { font-size: 1.25rem; font-weight: 700; letter-spacing: -.02em; }
.totals div:only-child dd { font-size: 2rem; line-height: 1.25; }

main { display: grid; grid-template-columns: minmax(0, 1fr); gap: .75rem; padding: 1rem var(--side) 2rem; }
[data-live] { display: contents; }
.sign-in { padding: .75rem 1rem; border-radius: 1rem; background: var(--accent); color: var(--on-accent); text-align: center; }
.card, .add { border: 1px solid var(--line); border-radius: 1rem; background: var(--card); }
.empty { padding: 1.75rem 1rem; color: var(--soft); text-align: center; }
.note { padding: .75rem 1rem; border-radius: .75rem; font-weight: 600; }
.done { background: var(--tint); color: var(--accent); }
.failed { background: var(--failed-tint); color: var(--failed); }
.back { padding: .75rem; text-align: center; }
.help, footer { color: var(--soft); font-size: .8125rem; text-align: center; }
footer { padding-top: .5rem; }
code { display: block; margin-top: .25rem; color: var(--ink); }

summary { padding: .75rem 1rem; border-radius: 1rem; font-weight: 600; list-style: none; cursor: pointer; }
summary::-webkit-details-marker { display: none; }
.add:not([open]) summary { background: var(--accent); color: var(--on-accent); text-align: center; }
.add:not([open]) summary::before { content: '+ '; }
.add[open] summary::after { content: '×'; float: right; color: var(--soft); font-size: 1.5rem; line-height: 1; }
.add form { display: grid; gap: .875rem; padding: .25rem 1rem 1rem; }
label { display: block; margin-bottom: .25rem; font-size: .875rem; font-weight: 600; }
label::first-letter, thead th::first-letter { text-transform: uppercase; }
.field.yesno { display: flex; flex-wrap: wrap; align-items: center; gap: 0 .75rem; }
.field.yesno label { flex: 1; margin: 0; padding: .625rem 0; }
.field.yesno input { order: -1; width: 1.5rem; height: 1.5rem; margin: 0; }
.field input[aria-invalid] { border: 2px solid var(--failed); outline: 0; }
.field input[aria-invalid]:focus { box-shadow: 0 0 0 4px var(--failed-tint); }
.problem { width: 100%; margin-top: .25rem; color: var(--failed); font-size: .875rem; }

search form { display: flex; gap: .5rem; }
search input[type=search] { border-color: var(--line); }
search button { flex: none; background: var(--tint); color: var(--accent); }
.count { display: flex; align-items: center; gap: .75rem; margin: -.375rem .25rem; font-size: .875rem; }
.count a { padding: .625rem 0; }
.order { margin-left: auto; }
nav { display: grid; grid-template-columns: 1fr auto 1fr; align-items: center; gap: .75rem; text-align: center; }
nav span { grid-column: 2; color: var(--soft); font-size: .875rem; }
nav a { padding: .75rem .25rem; border-radius: .75rem; background: var(--tint); }

.rows { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
td { white-space: pre-line; }
tbody tr + tr { border-top: 1px solid var(--line); }
tbody th, .stamp { color: var(--soft); font-size: .75rem; font-weight: 400; }
.lead, .amount { font-weight: 600; }
.stamp a { float: right; margin: -.75rem -.75rem -.75rem 0; padding: .75rem; font-size: .8125rem; }
h2 { margin: .25rem .25rem -.25rem; font-size: .875rem; }
.add h2 { margin: .75rem 0 0; font-size: 1rem; }
.add .remove { background: var(--failed-tint); color: var(--failed); }
.saved { background: var(--tint); }
.saved th, .saved td.yesno bdi { background: var(--card); }
.negative { color: var(--failed); }
td.yesno bdi { padding: .0625rem .5rem; border-radius: 1rem; background: var(--line); font-size: .8125rem; }
td.yesno .yes { background: var(--tint); color: var(--accent); font-weight: 600; }
@media (max-width: 44rem) {
  table, tbody { display: block; }
  thead, td:empty { display: none; }
  tbody tr { position: relative; display: flex; flex-wrap: wrap; gap: 0 .75rem; padding: .75rem 1rem .75rem 3.75rem; }
  tbody tr::after { content: ''; order: 2; width: 100%; }
  td { padding: 0; }
  tbody th {
    position: absolute; left: .75rem; width: 2.25rem; padding: 0; border-radius: .75rem;
    background: var(--tint); color: var(--accent); font-size: .6875rem; font-weight: 700; line-height: 2.25rem;
    white-space: nowrap;
  }
  .lead { flex: 1 1 40%; }
  .amount { order: 1; margin-left: auto; }
  .detail { order: 3; margin-top: .125rem; font-size: .8125rem; }
  .detail::before { content: attr(data-label) ' '; color: var(--soft); }
  .stamp { order: 4; width: 100%; margin-top: .125rem; }
}
@media not all and (max-width: 44rem) {
  th, td { padding: .625rem .875rem; text-align: left; vertical-align: baseline; white-space: nowrap; }
  td.text { min-width: 9rem; white-space: pre-line; }
  thead th { border-bottom: 1px solid var(--line); color: var(--soft); font-size: .8125rem; }
  table .money, table .number { text-align: right; }
  .saved th { background: none; }
  .add form { max-width: 30rem; margin: auto; }
}
`;
