import type { FloorCall } from '../../host/host-contract.ts'
import type { ModelFixture, WorldFixture } from '../../protocol/world-fixture.ts'
import { type Fields, isFields } from '../../protocol/fields.ts'
import { asBlocks, asString, textOf } from '../../transcript/fields.ts'
import { estimateTokens } from '../../transcript/plain-lines.ts'
import { type Ledger, NO_USAGE } from '../conversation/ledger.ts'
import { type Answers, asValues, DEFAULT_MODEL, type Setting } from '../setting.ts'
import { followFormat } from '../stub-model/asked-format.ts'
import { inTurn, SENTENCES } from '../stub-model/sample-values.ts'
import { leastInstance } from '../stub-model/schema-instance.ts'

const ALIASES = new Map([
  ['haiku', 'claude-haiku-5-5'],
  ['opus', DEFAULT_MODEL],
])

type Reply = Exclude<ModelFixture, string>

/** A request's part is text, a list of blocks, or a list of messages. */
const wordsOf = (part: unknown): string =>
  [textOf(part), ...asBlocks(part).map(({ content }) => textOf(content))].filter(Boolean).join('\n')

/** The model is always a stub. Replies with a `match` answer whenever it is found; the rest go in turn, the last for ever. */
export function createModel(setting: Setting, ledger: Ledger) {
  let replies: Reply[] = []
  let queue: Reply[] = []
  function layOver({ model = [] }: WorldFixture): void {
    const added = model.map((reply): Reply => (typeof reply === 'string' ? { text: reply } : reply))
    const unmatched = added.filter(({ match }) => match === undefined)
    replies = [...added, ...replies]
    if (unmatched.length > 0) queue = unmatched
  }
  layOver(setting.fixture)
  setting.onWorldStep.push(layOver)

  let stocked = 0
  /** Taken in turn, so that a mod which lists replies does not show one line over and over. */
  const stock = (): string => inTurn(SENTENCES, stocked++)

  const written = (prompt: string): Reply | undefined =>
    replies.find(({ match }) => match !== undefined && prompt.includes(match)) ??
    (queue.length > 1 ? queue.shift() : queue[0])

  function reply(prompt: string, call: FloorCall, fallback: string): Reply {
    const found = written(prompt)
    const match = prompt.trim().split('\n')[0]?.slice(0, 40)
    if (!found)
      setting.missing(call, `a prompt that starts "${match}"`, { model: [{ match, text: '' }] }, { isStubbed: true })
    return found ?? { text: fallback }
  }

  function complete({ prompt, system, schema, model: asked }: Fields, call: FloorCall) {
    const model = ALIASES.get(String(asked)) ?? asString(asked) ?? setting.model
    const question = [prompt, system]
      .map(part => (typeof part === 'string' ? part : (JSON.stringify(part) ?? '')))
      .join('\n')
    const { text = '', status } = reply(
      question,
      call,
      isFields(schema)
        ? JSON.stringify(leastInstance(schema))
        : (followFormat(wordsOf(system), wordsOf(prompt)) ?? stock()),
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
    'model.classify': ({ text, labels }, call) => {
      const known = Array.isArray(labels) ? labels.map(String) : []
      const answer = reply(String(text), call, known[0] ?? '').text
      return known.find(label => label === answer)
    },
  })
  return { answers, replyTo: (prompt: string): string => written(prompt)?.text ?? stock() }
}
