import { isFields } from '../../protocol/fields.ts'
import { CommandLine } from './command-line.ts'
import { readTexts } from './paths.ts'
import { byBytes, noAnswer, printLines, type Program } from './program.ts'

const STEP = /\.([A-Za-z_]\w*)|(?:^\.)?\[(\d*)\]/g
const PATH = new RegExp(`^(?=\\.)(?:\\.|(?:${STEP.source})+)$`)

const partsOf = (value: unknown): unknown[] =>
  Array.isArray(value) || isFields(value) ? Object.values(value) : noAnswer()

function takeStep(value: unknown, [, field, index]: RegExpExecArray): unknown[] {
  if (index === '') return partsOf(value)
  if (value === null) return [null]
  if (field === undefined) return Array.isArray(value) ? [value[Number(index)] ?? null] : noAnswer()
  return isFields(value) ? [Object.hasOwn(value, field) ? value[field] : null] : noAnswer()
}

function apply(filter: string, value: unknown): unknown[] {
  if (filter === 'keys') return isFields(value) ? [Object.keys(value).sort(byBytes)] : noAnswer()
  if (filter === 'length') return [value === null ? 0 : partsOf(value).length]
  const [, path = filter, otherwise] = /^(\S+) *\/\/ *(empty|\d+|"[^"\\]*")$/.exec(filter) ?? []
  const steps = PATH.test(path) ? [...path.matchAll(STEP)] : noAnswer()
  const found = steps.reduce((values, step) => values.flatMap(each => takeStep(each, step)), [value])
  if (otherwise === undefined) return found
  const given = found.filter(each => each !== null && each !== false)
  return given.length > 0 || otherwise === 'empty' ? given : [JSON.parse(otherwise)]
}

/** What a jq filter makes of a value. It knows paths, `//`, `keys`, `length` and pipes, and has no answer for the rest. */
export const runFilter = (filter: string, value: unknown): unknown[] =>
  filter.split('|').reduce((values, part) => values.flatMap(each => apply(part.trim(), each)), [value])

/** JavaScript would put keys that are numbers first, and versions of jq print long or padded numbers differently. */
const PRINTED_OTHERWISE = /"\d+"\s*:|(?<=^|[:,[])\s*-?(\d{16}|\d+\.\d*0\b|0\.0000|[\d.]+e)/i

function parse(text: string): unknown {
  try {
    return PRINTED_OTHERWISE.test(text) ? noAnswer() : JSON.parse(text)
  } catch {
    return noAnswer()
  }
}

export const jq: Program = (args, context) => {
  const line = new CommandLine(args, { raw: '-r --raw-output', compact: '-c --compact-output' })
  const [filter = '.', ...names] = line.operands
  return printLines(
    readTexts(context, names)
      .flatMap(each => runFilter(filter, 'text' in each ? parse(each.text) : noAnswer()))
      .map(value =>
        line.has('raw') && typeof value === 'string' ? value : JSON.stringify(value, null, line.has('compact') ? 0 : 2),
      ),
  )
}
