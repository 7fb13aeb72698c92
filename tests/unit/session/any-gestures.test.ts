import fc from 'fast-check'
import { expect, test } from 'vitest'
import { drawScreen } from '../../../renderers/terminal/screen/draw-screen.ts'
import { fixture } from '../../support/cli.ts'
import { openMod } from '../../support/session.ts'

const mod = name => fixture('terminal', 'mods', name)
const cell = fc.tuple(fc.integer({ min: -3, max: 75 }), fc.integer({ min: -2, max: 12 }))
const KEYS = [
  'tab',
  'shift+tab',
  'return',
  'escape',
  'up',
  'down',
  'end',
  'c',
  'ctrl+x tab',
  'ctrl+x x',
  'ctrl+x ctrl+a',
]
const COMMANDS = ['form', 'picker', 'log', 'pad', 'pad full', 'band 3', 'band 30', 'tabs second', 'say ask Sure?']
const step = fc.oneof(
  fc.record({ command: fc.constantFrom(...COMMANDS) }),
  fc.record({ key: fc.constantFrom(...KEYS) }),
  fc.record({ key: fc.constantFrom(...KEYS) }),
  fc.record({ click: cell }),
  fc.record({ hover: cell }),
  fc.record({ drag: fc.tuple(cell, cell) }),
  fc.record({ wheel: fc.integer({ min: -40, max: 40 }), at: cell }),
  fc.record({ resize: fc.tuple(fc.integer({ min: 20, max: 170 }), fc.integer({ min: 6, max: 45 })) }),
)

test.each(['terminal', 'desktop'])('%s stays sound through any run of gestures on several mods', async surface => {
  const others = ['picker', 'scroll-box', 'client', 'band', 'tabs', 'notices'].map(mod)
  const session = await openMod(mod('form'), { with: others }, { surface })
  for (const each of fc.sample(step, {
    seed: Number(process.env.SEED ?? 1),
    numRuns: Number(process.env.RUNS ?? 120),
  })) {
    const { frame, faults } = await session.step(each).catch(error => {
      expect(error.message).toContain('outside the window')
      return session.step({ advance: 0 })
    })
    const where = JSON.stringify(each)
    expect(faults, where).toEqual([])
    expect(frame.sites.filter(({ view }) => view.isFocused).length, where).toBeLessThanOrEqual(1)
    expect(frame.tabs.filter(({ isShown }) => isShown).length, where).toBe(Math.min(frame.tabs.length, 1))
    for (const { view, body } of frame.sites) {
      expect(
        [view.offset, body.columns, body.rows].every(cells => Number.isInteger(cells) && cells >= 0),
        where,
      ).toBe(true)
    }
    if (surface === 'terminal') expect(drawScreen(frame).lines, where).toHaveLength(frame.window.rows)
  }
})
