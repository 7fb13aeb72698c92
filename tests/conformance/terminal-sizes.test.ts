import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { fixture, jsonLines } from '../support/cli.ts'
import { draws, openSource, siteText } from '../support/session.ts'

const ASKS = {
  default: {},
  'columns:200 rows:200': { columns: 200, rows: 200 },
  'rows:200': { rows: 200 },
  full: { placement: 'full' },
}
const REPORT = `<Text>{[e.props.placement ?? 'band', e.props.bodyColumns, e.props.scroll.bodyRows, e.props.maxRows,
  e.viewport.columns, e.viewport.rows].join()}</Text>`

const sizes = jsonLines(readFileSync(fixture('terminal', 'sizes.jsonl'), 'utf8'))
const groups = [...new Set(sizes.map(({ asked, fullscreen }) => JSON.stringify({ asked, fullscreen })))].map(key =>
  JSON.parse(key),
)

test.each(groups)('$asked, fullscreen $fullscreen: a mod is told the recorded sizes', async ({ asked, fullscreen }) => {
  const component = asked === 'band' ? 'AbovePrompt' : 'Pane'
  const session = await openSource({ hooks: draws(component, REPORT) }, { fullscreen })
  if (component === 'Pane') await session.step({ command: `go ${JSON.stringify(ASKS[asked])}` })
  for (const size of sizes.filter(each => each.asked === asked && each.fullscreen === fullscreen)) {
    const { frame } = await session.step({ resize: size.terminal })
    const told = [size.placement, size.bodyColumns, size.bodyRows, size.maxRows, ...size.viewport].join()
    expect(siteText(frame, component), size.terminal.join('×')).toBe(told)
  }
})
