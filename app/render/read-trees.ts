import { type Component, COMPONENTS } from '../../engine/protocol/component.ts'
import { Problem, type SourcePlace } from '../../engine/protocol/problem.ts'
import { type Theme, THEMES } from '../../engine/protocol/surface.ts'
import { parseLenientJson, readUserText } from '../../engine/loader/lenient-json.ts'
import { didYouMean } from '../../engine/wording/did-you-mean.ts'

export type BareTree = {
  id: string | number
  columns: number
  rows: number
  terminalColumns: number
  component: Component
  theme?: Theme
  background?: 'transparent'
  hyperlinks?: boolean
  tree: unknown
}

const NOUN = 'tree file'
const MOST_MEGABYTES = 256
const SHAPE = 'A tree is written { "id": "name", "columns": 40, "tree": { "type": "Text", "children": ["Hi"] } }.'

type Rule = [accepts: (value: unknown) => boolean, wanted: string]

const cells = (most: number): Rule => [
  value => Number.isInteger(value) && Number(value) >= 1 && Number(value) <= most,
  `a whole number from 1 to ${most}`,
]
const oneOf = (choices: readonly unknown[]): Rule => [value => choices.includes(value), `one of ${choices.join(', ')}`]
const anything: Rule = [() => true, 'anything']

const FIELDS: Record<string, Rule> = {
  id: [value => typeof value === 'string' || typeof value === 'number', 'a string'],
  columns: cells(1000),
  rows: cells(20_000),
  terminalColumns: cells(1000),
  component: oneOf(COMPONENTS),
  theme: oneOf(THEMES),
  background: oneOf(['transparent']),
  hyperlinks: oneOf([true, false]),
  // The validator judges this one, and its verdict is the result.
  tree: anything,
  // What a recording adds, so that one can be drawn as it is.
  lines: anything,
  refused: anything,
  reason: anything,
}

function checkTree(data: unknown, number: number, place: SourcePlace): BareTree {
  const refuse = (cause: string, fix = SHAPE): Problem =>
    new Problem(`Tree ${number} ${cause}.`, { place, fix, exitCode: 2 })
  if (typeof data !== 'object' || data === null || Array.isArray(data)) throw refuse('is not an object')
  for (const [name, value] of Object.entries(data)) {
    const rule = Object.hasOwn(FIELDS, name) ? FIELDS[name] : undefined
    if (!rule) throw refuse(`has an unknown field "${name}"`, didYouMean(name, Object.keys(FIELDS)))
    if (!rule[0](value)) throw refuse(`has a wrong "${name}"`, `Make it ${rule[1]}.`)
  }
  const absent = ['columns', 'tree'].find(name => !(name in data))
  if (absent) throw refuse(`has no "${absent}"`)
  return { id: `${number}`, rows: 60, terminalColumns: 200, component: 'Pane', ...data } as BareTree
}

/** A `.jsonl` file has a tree on each line, and any other one tree or a list. */
export function readTrees(file: string): BareTree[] {
  const text = readUserText(file, NOUN, MOST_MEGABYTES)
  const entries: [unknown, SourcePlace][] = /\.jsonl$/i.test(file)
    ? text
        .split(/\r\n?|\n/)
        .flatMap((line, index): [unknown, SourcePlace][] =>
          /^\s*(\/\/.*|\/\*((?!\*\/).)*\*\/\s*)?$/.test(line)
            ? []
            : [[parseLenientJson(line.replace(/,\s*$/, ''), file, NOUN, SHAPE, index + 1), { file, line: index + 1 }]],
        )
    : [parseLenientJson(text, file, NOUN, SHAPE)].flat().map(data => [data, { file }])
  if (entries.length === 0) throw new Problem('The file holds no tree.', { place: { file }, fix: SHAPE, exitCode: 2 })
  return entries.map(([data, place], index) => checkTree(data, index + 1, place))
}
