import { formatPlace } from '../../../engine/protocol/problem.ts'
import { shortPath } from '../../output/describe-problem.ts'
import type { SnapshotResult } from '../snapshot-result.ts'
import { diffOf, picturesOf } from './change-view.ts'
import { escapeMarkup } from './escape-markup.ts'
import type { Entry } from './report-sections.ts'

const MODES = { all: 'All three', difference: 'Difference', slider: 'Slider' }
const CAPTIONS = { expected: 'Expected', actual: 'Actual', difference: 'Difference' } as const

const SLIDER = `<div class="slide"><input type="range" aria-label="Expected on the left, actual on the right">
<span>◀ ${CAPTIONS.expected}</span><span>${CAPTIONS.actual} ▶</span></div>`

function viewer({ run, results: [result] }: Entry, group: string): string {
  const pictures = picturesOf(run, result)
  const figures = (['expected', 'actual', 'difference'] as const).flatMap(kind =>
    pictures[kind]
      ? `<figure class="${kind}"><figcaption>${CAPTIONS[kind]}</figcaption><img alt="${CAPTIONS[kind]} picture" src="${pictures[kind]}"></figure>`
      : [],
  )
  if (figures.length === 0) return ''
  const modes = Object.entries(MODES).map(
    ([mode, label], index) =>
      `<label><input type="radio" name="${group}" value="${mode}"${index === 0 ? ' checked' : ''}>${label}</label>`,
  )
  const switcher = pictures.difference
    ? `<div class="modes" role="radiogroup" aria-label="View">${modes.join('')}</div>`
    : ''
  return `<div class="viewer">${switcher}<div class="scroller" tabindex="0"><div class="pictures">${figures.join('')}${switcher && SLIDER}</div></div></div>`
}

function titleOf(results: SnapshotResult[]): string {
  const all = (field: 'surface' | 'theme' | 'step'): string =>
    [...new Set(results.flatMap(result => result[field] ?? []))].join(', ')
  return [all('surface'), all('theme'), all('step')].filter(Boolean).join(' · ') || 'The mod'
}

function factsOf(results: Entry['results']): string {
  const [{ place, trail, fix }] = results
  const code = (text: string): string => `<code>${escapeMarkup(text)}</code>`
  const baselines = results.flatMap(({ status, baseline }) => (status === 'obsolete' && baseline) || [])
  const facts = {
    File: place && code(formatPlace({ ...place, file: shortPath(place.file) })),
    Node: trail && code(trail),
    Baselines: baselines.map(base => code(shortPath(base))).join('<br>'),
    Fix: fix && escapeMarkup(fix),
  }
  const rows = Object.entries(facts).flatMap(([name, html]) => (html ? `<dt>${name}</dt><dd>${html}</dd>` : []))
  return rows.length > 0 ? `<dl>${rows.join('')}</dl>` : ''
}

/** `group` is unique in the page. */
export function article(entry: Entry, group: string): string {
  const { run, results } = entry
  const lines = diffOf(run, results[0]).map(({ kind, text }) => `<span class="${kind}">${escapeMarkup(text)}</span>`)
  return `<article><header><h4>${escapeMarkup(titleOf(results))}</h4><p>${escapeMarkup(results[0].reason ?? '')}</p>${factsOf(results)}</header>
${viewer(entry, group)}${lines.length > 0 ? `<pre tabindex="0">${lines.join('')}</pre>` : ''}</article>\n`
}
