export const REPORT_STYLE = `
:root { color-scheme: light dark; --page: light-dark(#f7f7f5, #131314); --card: light-dark(#fff, #1c1c1e);
  --line: light-dark(#e2e2de, #323236); --text: light-dark(#1b1b1a, #ededec); --quiet: light-dark(#63635f, #a3a3a0);
  --bad: light-dark(#b42318, #ff8f85); --good: light-dark(#17753a, #6fd58f); --accent: light-dark(#3f51d6, #a9b3ff); }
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
h2 { margin: 28px 0 12px; font-size: 17px; overflow-wrap: anywhere; }
h3 { display: inline; margin: 0 8px 0 0; font-size: 14px; }
article { margin-bottom: 16px; background: var(--card); border: 1px solid var(--line); border-radius: 10px; overflow: hidden; }
article > header { padding: 12px 16px; }
article > header p { margin: 4px 0 0; color: var(--quiet); white-space: pre-wrap; overflow-wrap: anywhere; }
.status { padding: 1px 8px; border: 1px solid; border-radius: 99px; font-size: 12px; color: var(--bad); }
.status.obsolete { color: var(--quiet); }
.viewer { padding: 0 16px 16px; }
.modes { display: inline-flex; margin-bottom: 12px; border: 1px solid var(--line); border-radius: 7px; overflow: hidden; }
.modes label { padding: 4px 12px; cursor: pointer; color: var(--quiet); }
.modes label:has(:checked) { background: var(--line); color: var(--text); }
.modes label:has(:focus-visible) { outline: 2px solid var(--accent); outline-offset: -2px; }
.modes input { position: absolute; opacity: 0; }
.pictures { display: flex; gap: 12px; align-items: start; }
figure { margin: 0; min-width: 0; }
figcaption { margin-bottom: 4px; font-size: 12px; color: var(--quiet); }
img { display: block; max-width: 100%; outline: 1px solid var(--line); }
.slide { display: none; width: min(420px, 100%); margin: 12px 0 0; accent-color: var(--accent); }
.viewer:has([value=difference]:checked) figure:not(.difference),
.viewer:has([value=slider]:checked) :is(.difference, figcaption) { display: none; }
.viewer:has([value=slider]:checked) .pictures { display: inline-grid; }
.viewer:has([value=slider]:checked) figure { grid-area: 1 / 1; }
.viewer:has([value=slider]:checked) .actual { clip-path: inset(0 0 0 var(--split, 50%));
  background: linear-gradient(var(--accent) 0 0) var(--split, 50%) / 2px 100% no-repeat; padding-bottom: 8px; }
.viewer:has([value=slider]:checked) .slide { display: block; }
pre { margin: 0; padding: 10px 0; max-height: 480px; overflow: auto; border-top: 1px solid var(--line);
  font: 12px/1.35 ui-monospace, Menlo, Consolas, monospace; }
pre span { display: block; padding: 0 16px; min-width: max-content; }
.removed { color: var(--bad); background: color-mix(in srgb, var(--bad) 10%, transparent); }
.added { color: var(--good); background: color-mix(in srgb, var(--good) 10%, transparent); }
.gap { color: var(--quiet); }
@media (max-width: 800px) { body { display: block; } nav { position: static; height: auto; } }
`
