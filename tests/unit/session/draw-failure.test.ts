import { expect, test } from 'vitest'
import { measureTerminal } from '../../../renderers/terminal/screen/draw-screen.ts'
import { draws, openSource, screenRows, siteOf, siteText } from '../../support/session.ts'

const LINE = /^sample: ui\.render \(Pane\) threw while drawn: .+; the engine drew its own$/

/** A pane that draws its command's argument, and a renderer that throws on "bad". */
async function open(surface) {
  const seen = { throws: 0, log: [] }
  const measure = (site, frame) => {
    if (site.tree?.children?.[0] !== 'bad') return measureTerminal(site, frame)
    seen.throws++
    return measureTerminal({ ...site, tree: { type: 'Box', children: [null] } }, frame)
  }
  const onLog = entry => entry.type === 'debug' && seen.log.push(entry.text)
  const top = `let word
    async function go($, e) { word = e.args; await $.ui.open({ id: 'pane' }); $.ui.invalidate('ui.render') }`
  const hooks = draws('Pane', '<Text>{word}</Text>') + draws('AbovePrompt', '<Text>band</Text>')
  return { seen, session: await openSource({ top, hooks }, {}, { surface, measure, onLog }) }
}

test('a tree that the renderer throws on is a fault, spares the other sites and waits for the next answer', async () => {
  const { session, seen } = await open('terminal')
  const { faults, frame } = await session.step({ command: 'go bad' })
  expect(faults.map(({ message }) => message)).toEqual([expect.stringMatching(LINE)])
  expect(seen.log).toContain(faults[0].message)
  expect(siteOf(frame).fault).toEqual(faults[0])
  expect(screenRows(frame).join('\n')).toContain('band')

  for (const step of [{ hover: [1, 0] }, { wheel: 1 }, { key: 'a' }])
    expect((await session.step(step)).faults).toEqual([])
  expect(seen.throws).toBe(1)
  const mended = await session.step({ command: 'go good' })
  expect([siteText(mended.frame), siteOf(mended.frame).fault]).toEqual(['good', undefined])
})

test.each([
  ['bad', true],
  ['good', false],
])('a throw in the page is a fault, and costs only a tree that still throws: %s', async (word, isDropped) => {
  const { session } = await open('desktop')
  await session.step({ command: `go ${word}` })
  const { faults, frame } = await session.act({ type: 'threw', site: 'Pane:pane', reason: 'oops' })
  expect(faults.map(({ message }) => message)).toEqual([expect.stringMatching(LINE)])
  expect(siteOf(frame).fault !== undefined).toBe(isDropped)
})
