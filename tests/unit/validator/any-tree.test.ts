import fc from 'fast-check'
import { expect, test } from 'vitest'
import { ELEMENTS, ELEMENT_NAMES } from '../../../engine/catalog/elements.ts'
import { measureLimitUse } from '../../../engine/catalog/limit-use.ts'
import { rebuildTree } from '../../../engine/guest/elements/rebuild-tree.ts'
import { releaseTree } from '../../../engine/guest/elements/release-tree.ts'
import { COMPONENTS } from '../../../engine/protocol/component.ts'
import { SURFACES } from '../../../engine/protocol/surface.ts'
import { finishTree } from '../../../engine/validator/finish-tree.ts'
import { validateTree } from '../../../engine/validator/validate-tree.ts'
import { drawAnswer } from '../../support/draw-answer.ts'

const PANE = { surface: 'terminal', component: 'Pane' }
const context = fc.record({ surface: fc.constantFrom(...SURFACES), component: fc.constantFrom('Pane', ...COMPONENTS) })
const value = fc.oneof(fc.constantFrom('a', 'absolute', 'scroll', 'diff', 'md', 1, true), fc.jsonValue({ maxDepth: 1 }))

const { node } = fc.letrec(tie => ({
  node: fc.constantFrom(...ELEMENT_NAMES, 'Box', 'Text', 'engine', 'constructor').chain(type => {
    const { props = { module: 0 }, required = [] } = Object.hasOwn(ELEMENTS, type) ? ELEMENTS[type] : {}
    const some = fc.dictionary(fc.constantFrom(...Object.keys(props), '__proto__'), value, { maxKeys: 2 })
    return fc.record(
      {
        type: fc.constant(type),
        props: some.map(given => ({ ...Object.fromEntries(required.map(name => [name, 'a'])), ...given })),
        hover: fc.oneof(fc.constant(undefined), fc.constant(undefined), value),
        children: fc.array(fc.oneof({ maxDepth: 3 }, fc.string({ unit: 'binary' }), tie('node'), value), {
          maxLength: 3,
        }),
      },
      { requiredKeys: ['type', 'props'] },
    )
  }),
}))

test('any data is drawn, or refused with a reason and a fix', () => {
  const outcomes = new Set()
  fc.assert(
    fc.property(fc.oneof(node, fc.jsonValue()), context, (bare, where) => {
      const direct = validateTree(bare, where)
      for (const result of [rebuildTree(bare, where), direct.refusal ? direct : finishTree(direct.tree, where)]) {
        outcomes.add('refusal' in result)
        if (result.refusal)
          expect(result.refusal).toMatchObject({
            reason: expect.stringMatching(/\w/),
            fix: expect.stringMatching(/\w/),
          })
        else expect(measureLimitUse(result.tree).nodes).toBeGreaterThan(0)
        expect(result.refusal?.reason ?? '').not.toMatch(/Cannot read|is not a function|is not iterable/)
      }
    }),
    { seed: 358, numRuns: 3000 },
  )
  expect(outcomes.size).toBe(2)
})

test('a refusal leads to its node', () => {
  const bare = { type: 'Box', children: ['a', { type: 'Box', children: [{ type: 'Text', props: { colour: 'red' } }] }] }
  expect(rebuildTree(bare, PANE).refusal).toEqual({
    reason: 'Text has no prop "colour"',
    fix: 'Did you mean "color"?',
    path: '1.0',
    trail: 'Box > Box[1] > Text[0]',
  })
})

test('a bare tree goes through the constructors', () => {
  const bare = {
    type: 'Box',
    children: [
      { type: 'Svg', props: { source: 5 } },
      { type: 'Button', props: { label: 'Go' } },
    ],
  }
  expect(rebuildTree(bare, PANE).tree.children).toMatchObject([
    { type: 'Box', children: [] },
    { type: 'Button', props: { key: 'Go' }, press: { handle: 1 } },
  ])
  expect(rebuildTree(bare, { ...PANE, surface: 'desktop' }).refusal).toMatchObject({
    reason: '<Svg> source must be a string, not 5',
    trail: 'Box > Svg[0]',
  })
})

test('a tree that holds itself, doubles at each level or never ends is stopped', () => {
  const cyclic = { type: 'Box', children: [] }
  cyclic.children.push(cyclic)
  let doubling = { type: 'Box' }
  for (let level = 0; level < 31; level++) doubling = { type: 'Box', children: [doubling, doubling] }
  let deep = { type: 'Box' }
  for (let level = 0; level < 100_000; level++) deep = { type: 'Box', children: [deep] }

  expect(drawAnswer(() => cyclic).message).toContain('holds itself')
  expect(drawAnswer(() => doubling).message).toContain('1000000')
  expect(validateTree(cyclic, PANE).refusal.reason).toContain('32 levels')
  expect(validateTree(doubling, PANE).refusal.reason).toContain('20000 nodes')
  expect(rebuildTree(deep, PANE).refusal.reason).toContain('32 levels')
})

test("a hook may pass on another plugin's control, but not make one up", () => {
  const theirs = { type: 'Button', props: { key: 'k', label: 'a' }, press: { plugin: 'other', handle: 7 } }
  const release = handed => releaseTree({ type: 'Box', children: [theirs] }, { plugin: 'p', keep: () => 1, handed })
  expect(release([theirs]).children).toEqual([theirs])
  expect(() => release([])).toThrow('did not draw')
})

test("a Client's own tree has no Progress, and is short once serialised", () => {
  const inClient = draw => drawAnswer(draw, { isClient: true })
  expect(inClient(({ Text }) => Text({ children: 'x'.repeat(99_900) })).tree.part).toBeUndefined()
  expect(inClient(({ Text }) => Text({ children: 'x'.repeat(100_000) })).reason).toContain('100000')
  expect(inClient(({ Progress }) => Progress({ label: 'a' })).reason).toContain("Client's module")
})
