import { createHash } from 'node:crypto'
import { closeSync, openSync, writeSync } from 'node:fs'
import type { Run } from '../snap-contract.ts'
import { type SnapshotResult, summarise } from '../snapshot-result.ts'
import { diffOf, picturesOf } from './change-view.ts'
import { escapeMarkup } from './escape-markup.ts'
import { REPORT_STYLE } from './report-style.ts'

const SCRIPT = `addEventListener('input', ({ target }) => {
  if (target.type === 'range') target.closest('.viewer').style.setProperty('--split', target.value + '%')
})`
const SCRIPT_HASH = createHash('sha256').update(SCRIPT).digest('base64')
const POLICY = `default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-${SCRIPT_HASH}'`
const MODES = { all: 'Side by side', difference: 'Difference', slider: 'Slider' }
const CAPTIONS = { expected: 'Expected', actual: 'Actual', difference: 'Difference' } as const

type Entry = { run: Run; result: SnapshotResult }

function viewer({ run, result }: Entry, group: string): string {
  const pictures = picturesOf(run, result)
  const figures = (['expected', 'actual', 'difference'] as const).flatMap(kind =>
    pictures[kind]
      ? `<figure class="${kind}"><figcaption>${CAPTIONS[kind]}</figcaption><img alt="${CAPTIONS[kind]} picture" loading="lazy" src="${pictures[kind]}"></figure>`
      : [],
  )
  if (figures.length === 0) return ''
  const shown = `<div class="pictures">${figures.join('')}</div>`
  if (!pictures.difference) return `<div class="viewer">${shown}</div>`
  const modes = Object.entries(MODES).map(
    ([mode, label], index) =>
      `<label><input type="radio" name="${group}" value="${mode}"${index === 0 ? ' checked' : ''}>${label}</label>`,
  )
  const slide = '<input class="slide" type="range" aria-label="Expected on the left, actual on the right">'
  return `<div class="viewer"><div><div class="modes" role="radiogroup" aria-label="View">${modes.join('')}</div></div>${shown}${slide}</div>`
}

function article(entry: Entry, group: string): string {
  const { surface, theme, step, status, reason, fix } = entry.result
  const title = [surface, theme, step].filter(Boolean).join(' · ') || 'The mod'
  const lines = diffOf(entry.run, entry.result).map(
    ({ kind, text }) => `<span class="${kind}">${escapeMarkup(text)}</span>`,
  )
  return `<article><header><h3>${escapeMarkup(title)}</h3><span class="status ${status}">${status}</span>
<p>${escapeMarkup([reason, fix].filter(Boolean).join('\n'))}</p></header>
${viewer(entry, group)}${lines.length > 0 ? `<pre tabindex="0">${lines.join('')}</pre>` : ''}</article>\n`
}

/** One file that needs nothing else. It is written a change at a time, so its size is not held in memory. */
export function writeHtmlReport(file: string, runs: Run[]): void {
  const stories = new Map<string, Entry[]>()
  for (const run of runs) {
    for (const result of run.results.filter(({ status }) => status !== 'pass' && status !== 'written')) {
      const title = [result.mod, result.story].filter(Boolean).join(' › ')
      stories.set(title, [...(stories.get(title) ?? []), { run, result }])
    }
  }
  const links = [...stories].map(([title, entries], index) => {
    const surfaces = [...new Set(entries.map(({ result }) => result.surface))].filter(Boolean).join(', ')
    return `<a href="#story-${index}">${escapeMarkup(title)}<small>${escapeMarkup(surfaces)}</small></a>`
  })

  const descriptor = openSync(file, 'w')
  writeSync(
    descriptor,
    `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="generator" content="modstage report, format 1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}"><meta name="viewport" content="width=device-width">
<title>modstage snapshots</title><style>${REPORT_STYLE}</style><script>${SCRIPT}</script>
<nav><h1>modstage snapshots</h1><p>${summarise(runs.flatMap(run => run.results))}</p>${links.join('')}</nav><main>\n`,
  )
  for (const [index, [title, entries]] of [...stories].entries()) {
    writeSync(descriptor, `<h2 id="story-${index}">${escapeMarkup(title)}</h2>\n`)
    for (const [place, entry] of entries.entries()) writeSync(descriptor, article(entry, `view-${index}-${place}`))
  }
  writeSync(descriptor, `${stories.size === 0 ? '<h2>Nothing changed</h2>' : ''}</main></html>\n`)
  closeSync(descriptor)
}
