export const REPORT_STYLE = `
:root { color-scheme: light dark; --page: light-dark(#f7f7f5, #131314); --card: light-dark(#fff, #1c1c1e);
  --line: light-dark(#e2e2de, #323236); --text: light-dark(#1b1b1a, #ededec); --quiet: light-dark(#63635f, #a3a3a0);
  --bad: light-dark(#b42318, #ff8f85); --good: light-dark(#17753a, #6fd58f); --accent: light-dark(#3f51d6, #a9b3ff);
  --changed: light-dark(#b7791f, #f0c060); }
* { box-sizing: border-box; }
body { margin: 0; background: var(--page); color: var(--text); font: 14px/1.5 system-ui, sans-serif;
  display: grid; grid-template-columns: 280px minmax(0, 1fr); }
nav { position: sticky; top: 0; height: 100vh; overflow: auto; padding: 24px 20px; border-right: 1px solid var(--line); }
nav p { margin: 4px 0 20px; color: var(--quiet); }
nav a { display: block; padding: 5px 8px; margin: 0 -8px; border-radius: 6px; color: inherit; text-decoration: none; overflow-wrap: anywhere; }
nav a:hover { background: var(--line); }
nav small { display: block; color: var(--quiet); }
main { padding: 8px 32px 64px; }
h1 { margin: 0; font-size: 16px; }
h2 { margin: 28px 0 0; font-size: 20px; }
h2 + p { margin: 2px 0 0; color: var(--quiet); }
h3 { margin: 20px 0 10px; font-size: 15px; overflow-wrap: anywhere; scroll-margin-top: 16px; }
h4 { margin: 0; font-size: 14px; overflow-wrap: anywhere; }
nav b { display: block; margin: 16px 0 2px; }
:is(h2, b)::before { content: ''; display: inline-block; width: 0.55em; height: 0.55em; margin: 0 0.45em 0.08em 0;
  border-radius: 50%; background: var(--mark); }
.error { --mark: var(--bad); } .change { --mark: var(--changed); } .new { --mark: var(--good); } .obsolete { --mark: var(--quiet); }
code { font: 12.5px ui-monospace, Menlo, Consolas, monospace; }
article { margin-bottom: 16px; background: var(--card); border: 1px solid var(--line); border-radius: 10px; overflow: hidden; }
article > header { padding: 12px 16px; }
article > header p { margin: 2px 0 0; white-space: pre-wrap; overflow-wrap: anywhere; }
dl { display: grid; grid-template-columns: max-content minmax(0, 1fr); gap: 2px 16px; margin: 10px 0 0; }
dt { color: var(--quiet); }
dd { margin: 0; white-space: pre-wrap; overflow-wrap: anywhere; }
.viewer { padding: 0 16px 16px; }
.modes { display: inline-flex; margin-bottom: 12px; border: 1px solid var(--line); border-radius: 7px; overflow: hidden; }
.modes label { padding: 4px 12px; cursor: pointer; color: var(--quiet); }
.modes label:has(:checked) { background: var(--line); color: var(--text); }
.modes label:has(:focus-visible) { outline: 2px solid var(--accent); outline-offset: -2px; }
.modes input { position: absolute; opacity: 0; }
/* Pictures that do not fit side by side go one under another. A wide one shrinks only while it can be read. */
.scroller { overflow-x: auto; padding: 1px; }
.pictures { display: flex; flex-wrap: wrap; gap: 12px; align-items: start; }
figure { margin: 0; flex: none; max-width: max(100%, 880px); }
figcaption { margin-bottom: 4px; font-size: 12px; color: var(--quiet); }
img { display: block; max-width: 100%; outline: 1px solid var(--line); }
.slide { display: none; flex-wrap: wrap; justify-content: space-between; grid-row: 1; font-size: 12px; color: var(--quiet); }
.slide span { position: sticky; left: 0; right: 0; }
.slide input { order: 1; width: 100%; margin: 2px 0 0; accent-color: var(--accent); }
.viewer:has([value=difference]:checked) figure:not(.difference),
.viewer:has([value=slider]:checked) :is(.difference, figcaption) { display: none; }
.viewer:has([value=slider]:checked) .pictures { display: grid; width: max-content; gap: 4px; align-items: stretch; }
.viewer:has([value=slider]:checked) figure { grid-area: 2 / 1; position: relative; max-width: none; background: var(--card); }
.viewer:has([value=slider]:checked) .actual { clip-path: inset(0 0 0 var(--split, 50%)); }
.viewer:has([value=slider]:checked) .actual::after { content: ''; position: absolute; inset: 0 auto 0 var(--split, 50%);
  width: 2px; background: var(--accent); }
.viewer:has([value=slider]:checked) .slide { display: flex; }
pre { margin: 0; padding: 10px 0; max-height: 480px; overflow: auto; border-top: 1px solid var(--line);
  font: 12px/1.35 ui-monospace, Menlo, Consolas, monospace; }
pre span { display: block; padding: 0 16px; min-width: max-content; }
.removed { color: var(--bad); background: color-mix(in srgb, var(--bad) 10%, transparent); }
.added { color: var(--good); background: color-mix(in srgb, var(--good) 10%, transparent); }
.gap { color: var(--quiet); }
@media (max-width: 800px) { body { display: block; } nav { position: static; height: auto; } }
`
