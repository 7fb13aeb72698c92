import { readdirSync, readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { rebuildTree } from '../../engine/guest/elements/rebuild-tree.ts'
import { drawTree } from '../../renderers/terminal/draw-tree.ts'
import { visibleLines } from '../../renderers/terminal/text/visible-lines.ts'
import { fixture, jsonLines } from '../support/cli.ts'
import { dock } from '../support/terminal.ts'

/** Each is explained in docs/terminal.md. One that starts to match fails, so that the list stays true. */
const KNOWN_MISSES = new Set([
  // Code squeezed to about the width of its gutter
  'code/3-13',
  'code/3-24',
  // A card Button left one column, or only a blank Image
  'elements/2-234',
  'elements/2-330',
  'parts/card-1',
  // Text of several lines that is cut at its start or middle
  'elements/2-49',
  'text/1-34',
  // A Markdown list in too few rows
  'code/squeezed-8',
  // A lone regional indicator or skin tone, U+3164 and U+2E3B
  'text/cluster-36',
  'text/cluster-38',
  'text/cluster-46',
  'text/cluster-61',
])

function draw({ tree, columns, rows, terminalColumns = 200, theme = 'dark', background, hyperlinks, view, screenRow }) {
  const rebuilt = rebuildTree(tree, { surface: 'terminal', component: 'Pane' })
  if ('refusal' in rebuilt) return 'refused'
  const setting = { columns, rows, terminalColumns, theme, isFilled: !background, device: { hyperlinks } }
  return visibleLines(drawTree(rebuilt.tree, dock({ ...setting, view, screenRow })).lines)
}

// views.jsonl holds frames of recorded stories, each with the view that its steps lead to.
const files = readdirSync(fixture('terminal')).filter(name => /^(trees.*|views)\.jsonl$/.test(name))

describe.each(files)('%s', file => {
  for (const recording of jsonLines(readFileSync(fixture('terminal', file), 'utf8'))) {
    const check = KNOWN_MISSES.has(recording.id) ? test.fails : test
    check(recording.id, () => expect(draw(recording)).toEqual(recording.refused ? 'refused' : recording.lines))
  }
})
