import { isRegExp } from 'node:util/types'
import * as v from 'valibot'
import { EXPECTATIONS } from '../protocol/inline-test.ts'
import { SURFACES } from '../protocol/surface.ts'
import { between, fields, flag, list, name, object, oneOf, optionalFields, table, text } from '../schema/parts.ts'
import { instant, modelReply } from '../schema/world.ts'
import { parseLine } from '../transcript/entry.ts'
import { isFields } from '../protocol/fields.ts'

const MAX_FILE_BYTES = 64 * 2 ** 20

const count = between(0, Number.MAX_SAFE_INTEGER)
const pattern = v.custom(value => typeof value === 'string' || isRegExp(value), 'must be a RegExp or a string')
const oneOrList = (item: v.GenericSchema) => v.lazy(value => (Array.isArray(value) ? list(item) : item))
const textOr = (other: v.GenericSchema) => v.lazy(value => (typeof value === 'string' ? name : other))

const timing = { after: v.optional(count), agentId: v.optional(name) }
/** Each kind of plain line, by the field that names it. */
const LINES: Record<string, v.ObjectEntries> = {
  user: { user: text },
  assistant: { assistant: text },
  thinking: { thinking: text },
  tool: {
    tool: name,
    input: v.optional(object),
    output: v.optional(text),
    result: v.optional(v.unknown()),
    error: v.optional(text),
  },
}
const KINDS = Object.keys(LINES)
const kindless = v.pipe(
  optionalFields(Object.assign({}, timing, ...Object.values(LINES)) as v.ObjectEntries),
  v.check(() => false, `must have one of ${KINDS.join(', ')}, or the type of a raw line`),
)
const rawLine = v.custom(
  value => typeof value === 'string' && parseLine(value) !== undefined,
  'must be an object, or the JSON text of a transcript line',
)
const line = v.lazy(value => {
  if (!isFields(value)) return rawLine
  const kind = KINDS.find(each => each in value)
  return 'type' in value ? object : kind ? fields({ ...LINES[kind], ...timing }) : kindless
})

const task = fields({
  subject: name,
  description: v.optional(text),
  status: v.optional(oneOf(['pending', 'in_progress', 'completed'])),
})

const input = optionalFields({
  tool: name,
  command: text,
  file: textOr(optionalFields({ name, size: between(0, MAX_FILE_BYTES), content: text, home: flag })),
  content: text,
  old: text,
  offset: count,
  limit: count,
  prompt: name,
  toolInput: object,
  output: text,
  error: text,
  event: name,
  input: object,
  permission: oneOf(['allow', 'ask', 'deny']),
  answer: oneOrList(text),
  options: object,
  store: object,
  now: instant,
  tasks: list(textOr(task)),
  transcript: textOr(list(line)),
  llm: oneOrList(modelReply),
})

export const testSchema = fields({
  ...v.partial(
    v.object({
      name,
      input,
      story: object,
      surface: oneOf(SURFACES),
      replay: name,
      events: v.lazy(value => (typeof value === 'number' ? count : oneOf(['some', 'every', 'never']))),
      only: name,
      at: textOr(between(1, Number.MAX_SAFE_INTEGER)),
      pattern,
      explicit: flag,
      fields: table(pattern),
      toast: pattern,
      log: pattern,
    }),
  ).entries,
  expect: oneOf(EXPECTATIONS),
})
