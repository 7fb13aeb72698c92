import fc from 'fast-check'
import { expect, test } from 'vitest'
import { COMPONENTS } from '../../../engine/protocol/component.ts'
import { visitElements } from '../../../engine/protocol/node-path.ts'
import { SURFACES } from '../../../engine/protocol/surface.ts'
import { sampleProps } from '../../../engine/catalog/sample-props.ts'
import { siteRemark, SITES } from '../../../engine/catalog/sites.ts'
import { standIn } from '../../../engine/sites/stand-ins/stand-in.ts'
import { validateTree } from '../../../engine/validator/validate-tree.ts'

const sample = component => sampleProps(component, { plugin: 'sample', columns: 48, rows: 12 })
const refusalOf = (tree, surface) => validateTree(tree, { surface, component: 'Pane', plugin: 'sample' }).refusal

function wordsOf(tree) {
  const words = []
  visitElements(tree, node => words.push(...(node.children ?? []).filter(child => typeof child === 'string')))
  return words.join('')
}

test('every stand-in is a tree that the engine would accept from a mod', () => {
  const drawn = COMPONENTS.flatMap(component =>
    SITES[component].surfaces.map(surface => [standIn(component, sample(component), surface), surface]),
  ).filter(([tree]) => tree)
  expect(drawn.length).toBeGreaterThan(40)
  for (const [tree, surface] of drawn) expect(refusalOf(tree, surface)).toBeUndefined()
})

test('a stand-in survives any props, as a transcript or a rewrite may hold', () => {
  const mangled = fc.constantFrom(...COMPONENTS).chain(component => {
    const value = fc.oneof(fc.jsonValue(), fc.string({ unit: 'binary-ascii' }))
    const fields = Object.fromEntries(Object.keys(sample(component)).map(name => [name, value]))
    return fc.tuple(fc.constant(component), fc.record(fields, { requiredKeys: [] }), fc.constantFrom(...SURFACES))
  })
  fc.assert(
    fc.property(mangled, ([component, props, surface]) => {
      const tree = standIn(component, props, surface)
      expect(tree && refusalOf(tree, surface)).toBeUndefined()
    }),
    { seed: 5, numRuns: 400 },
  )
})

test('a stand-in draws the props that it is given', () => {
  expect(wordsOf(standIn('ToolGroup', sample('ToolGroup'), 'terminal')).trim()).toBe(
    'Searched for 1 pattern, read 1 file, ran 1 shell command',
  )
  expect(wordsOf(standIn('Spinner', { word: 'Idle', message: 'Waiting…', suffix: '…' }, 'desktop'))).toBe('✻Waiting…')
  expect(wordsOf(standIn('TurnDuration', sample('TurnDuration'), 'terminal'))).toBe('✻ Worked for 1m 4s')
  expect(standIn('AgentRow', { ...sample('AgentRow'), isHidden: true }, 'terminal')).toBeUndefined()
})

test('a surface that never raises a site names those that do', () => {
  expect(siteRemark('vscode', 'SessionMode')).toBe(
    'vscode does not ask for SessionMode: it is raised on terminal and desktop only.',
  )
  expect(siteRemark('desktop', 'SessionMode')).toBeUndefined()
})
