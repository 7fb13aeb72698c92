import type { FloorCall } from '../../host/host-contract.ts'
import type { ModelFixture, WorldFixture } from '../../protocol/world-fixture.ts'
import { asFields, asString, type Fields, isFields } from '../../transcript/fields.ts'
import { estimateTokens } from '../../transcript/plain-lines.ts'
import { type Ledger, NO_USAGE } from '../conversation/ledger.ts'
import { type Answers, asValues, DEFAULT_MODEL, type Setting } from '../setting.ts'

/** Taken in turn, so that a mod which lists replies does not show one line over and over. */
const STOCK_REPLIES = [
  'The tests pass, and one lint warning is left to fix.',
  'Temperatures stay in Celsius until they are printed.',
  'The service client still needs a timeout.',
  'The README does not mention the new option yet.',
  'The conversion has a small module of its own now.',
]
const ALIASES = new Map([
  ['haiku', 'claude-haiku-5-5'],
  ['opus', DEFAULT_MODEL],
])
const MAX_SCHEMA_DEPTH = 8

type Reply = Exclude<ModelFixture, string>

/** A value that fits a JSON Schema, so that a mod which asked for one can parse the stock reply. */
function instanceOf(schema: Fields, depth = 0): unknown {
  const [choice] = [schema.enum, schema.anyOf, schema.oneOf].find(Array.isArray) ?? []
  if (depth > MAX_SCHEMA_DEPTH) return null
  if ('const' in schema) return schema.const
  if (choice !== undefined) return schema.enum ? choice : instanceOf(asFields(choice), depth + 1)
  const inner = (part: unknown): unknown => instanceOf(asFields(part), depth + 1)
  switch ([schema.type].flat()[0]) {
    case 'string':
      return 'Fix the last lint warning'
    case 'number':
    case 'integer':
      return schema.minimum ?? 1
    case 'boolean':
      return true
    case 'array':
      return [inner(schema.items)]
    default:
      return Object.fromEntries(Object.entries(asFields(schema.properties)).map(([name, part]) => [name, inner(part)]))
  }
}

/** The model is always a stub. Replies with a `match` answer whenever it is found; the rest go in turn, the last for ever. */
export function createModel(setting: Setting, ledger: Ledger) {
  let replies: Reply[] = []
  let inTurn: Reply[] = []
  function layOver({ model = [] }: WorldFixture): void {
    const added = model.map((reply): Reply => (typeof reply === 'string' ? { text: reply } : reply))
    const unmatched = added.filter(({ match }) => match === undefined)
    replies = [...added, ...replies]
    if (unmatched.length > 0) inTurn = unmatched
  }
  layOver(setting.fixture)
  setting.onWorldStep.push(layOver)

  let stocked = 0
  const stock = (): string => STOCK_REPLIES[stocked++ % STOCK_REPLIES.length] ?? ''

  const written = (prompt: string): Reply | undefined =>
    replies.find(({ match }) => match !== undefined && prompt.includes(match)) ??
    (inTurn.length > 1 ? inTurn.shift() : inTurn[0])

  function reply(prompt: string, event: string, fallback: string): Reply {
    const found = written(prompt)
    const match = prompt.trim().split('\n')[0]?.slice(0, 40)
    if (!found) setting.missing(event, `a prompt that starts "${match}"`, { model: [{ match, text: '' }] })
    return found ?? { text: fallback }
  }

  function complete({ prompt, system, schema, model: asked }: Fields, { event }: FloorCall) {
    const model = ALIASES.get(String(asked)) ?? asString(asked) ?? setting.model
    const question = [prompt, system]
      .map(part => (typeof part === 'string' ? part : (JSON.stringify(part) ?? '')))
      .join('\n')
    const { text = '', status } = reply(
      question,
      event,
      isFields(schema) ? JSON.stringify(instanceOf(schema)) : stock(),
    )
    if (status !== undefined)
      return { isAnswered: false, reason: 'api-error', status, error: 'unknown', usage: NO_USAGE, model }
    const usage = { ...NO_USAGE, input_tokens: estimateTokens(question), output_tokens: estimateTokens(text) }
    ledger.charge(usage, model)
    if (text === '') return { isAnswered: false, reason: 'empty-reply', usage, model }
    return { isAnswered: true, text, usage, model, ...(isFields(schema) && { isSchemaApplied: true }) }
  }

  const answers: Answers = asValues({
    'model.complete': complete,
    'model.fork': (input, call) =>
      ledger.contextTokens === undefined ? { isAnswered: false, reason: 'nothing-to-fork' } : complete(input, call),
    'model.classify': ({ text, labels }, { event }) => {
      const known = Array.isArray(labels) ? labels.map(String) : []
      const answer = reply(String(text), event, known[0] ?? '').text
      return known.find(label => label === answer)
    },
  })
  return { answers, replyTo: (prompt: string): string => written(prompt)?.text ?? stock() }
}
