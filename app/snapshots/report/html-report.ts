import { createHash } from 'node:crypto'
import { closeSync, openSync, writeSync } from 'node:fs'
import type { Run } from '../snap-contract.ts'
import { summarise } from '../snapshot-result.ts'
import { escapeMarkup } from './escape-markup.ts'
import { article } from './report-article.ts'
import { type Section, sectionsOf } from './report-sections.ts'
import { REPORT_STYLE } from './report-style.ts'

const SCRIPT = `addEventListener('input', ({ target }) => {
  if (target.type === 'range') target.closest('.viewer').style.setProperty('--split', target.value + '%')
})`
const SCRIPT_HASH = createHash('sha256').update(SCRIPT).digest('base64')
const POLICY = `default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-${SCRIPT_HASH}'`

function navigation({ kind, heading, stories }: Section): string {
  const links = [...stories].map(([title, entries], index) => {
    const surfaces = [...new Set(entries.flatMap(({ results }) => results.flatMap(({ surface }) => surface ?? [])))]
    return `<a href="#${kind}-${index}">${escapeMarkup(title)}<small>${escapeMarkup(surfaces.join(', '))}</small></a>`
  })
  return `<div role="group" aria-label="${heading}"><b class="${kind}">${heading}</b>${links.join('')}</div>`
}

/** One file that needs nothing else. It is written a change at a time, so its size is not held in memory. */
export function writeHtmlReport(file: string, runs: Run[]): void {
  const sections = sectionsOf(runs)
  const descriptor = openSync(file, 'w')
  writeSync(
    descriptor,
    `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="generator" content="modstage report, format 1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}"><meta name="viewport" content="width=device-width">
<title>modstage snapshots</title><style>${REPORT_STYLE}</style><script>${SCRIPT}</script>
<nav><h1>modstage snapshots</h1><p>${summarise(runs.flatMap(run => run.results))}</p>${sections.map(navigation).join('')}</nav><main>\n`,
  )
  for (const { kind, heading, advice, stories } of sections) {
    writeSync(descriptor, `<section aria-label="${heading}"><h2 class="${kind}">${heading}</h2><p>${advice}</p>\n`)
    for (const [index, [title, entries]] of [...stories].entries()) {
      writeSync(descriptor, `<h3 id="${kind}-${index}">${escapeMarkup(title)}</h3>\n`)
      for (const [place, entry] of entries.entries()) writeSync(descriptor, article(entry, `${kind}-${index}-${place}`))
    }
    writeSync(descriptor, '</section>\n')
  }
  writeSync(descriptor, '</main></html>\n')
  closeSync(descriptor)
}
