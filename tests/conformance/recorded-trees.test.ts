// Each case is a JSX expression, with what Claude Code's test kit made of it.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { runInNewContext } from 'node:vm'
import { expect, test } from 'vitest'
import { ELEMENT_NAMES } from '../../engine/catalog/elements.ts'
import { Fragment, h } from '../../engine/guest/elements/h.ts'
import { bundleFile } from '../../engine/loader/bundle.ts'
import { fixture, jsonLines, makeFolder } from '../support/cli.ts'
import { drawAnswer } from '../support/draw-answer.ts'

const KNOWN_MISSES = [
  // Claude Code fails a hook whose root has a getter for its type, and draws nothing for a Text with an onPress field.
  "({get type(){return 'Box'}})",
  "({type:'Text',onPress:noop})",
  // Above a question, it counts one more row for a card that paints nothing.
  `<Box flexDirection="column"><Button key="k" label="b" onPress={noop}><Box>{''}</Box></Button>{times(11,()=><Text>a</Text>)}{own}</Box>`,
]

const SHORTHAND = `
  const noop = () => {}, x = n => 'x'.repeat(n), times = (n, make) => Array.from({ length: n }, (_, i) => make(i))
  const nest = (Box, n, inner) => (n ? Box({ children: nest(Box, n - 1, inner) }) : inner)
  const PNG = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJ', U = 'https://example.com/'
  const cell = (...words) => btoa(String.fromCharCode(...new Uint8Array(Uint32Array.from(words).buffer)))
  const CELL = cell(65, 0, 0)`

/** As recorded: handles are 0, and long strings and lists keep their length and ends. */
function digest(key, value) {
  if (key === 'handle' || key === 'ref') return 0
  if (typeof value === 'string' && value.length > 150) return `${value.slice(0, 5)}…${value.length}…${value.slice(-45)}`
  if (Array.isArray(value) && value.length > 40) return [value.length, value[0], value.at(-1)]
  return typeof value === 'number' && !Number.isFinite(value) ? `#${value}` : value
}

test('trees end as they do in Claude Code', async () => {
  const cases = jsonLines(readFileSync(fixture('recorded', 'trees.jsonl'), 'utf8'))
  const draws = cases.map(({ code }) => {
    return `(E, own) => { const { ${ELEMENT_NAMES.filter(name => code.includes(name))} } = E; return (${code}) }`
  })
  const root = makeFolder({ 'hooks/cases.tsx': `${SHORTHAND}\nexport default [${draws.join(',\n')}]` })
  const { code } = await bundleFile(join(root, 'hooks', 'cases.tsx'), root)
  const built = runInNewContext(code, { h, Fragment, btoa })().default

  const misses = cases.filter(({ surface, component, outcome, drawn }, index) => {
    const ours = drawAnswer(built[index], { surface, component })
    return (
      ours.outcome !== outcome || !isDeepStrictEqual(ours.tree && JSON.parse(JSON.stringify(ours.tree, digest)), drawn)
    )
  })
  expect(cases.length).toBeGreaterThan(2000)
  expect(misses.map(miss => miss.code)).toEqual(KNOWN_MISSES)
})
