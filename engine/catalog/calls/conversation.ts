import { type Fields, fieldsOf, isFields } from '../../protocol/fields.ts'
import { boundedData } from '../bounded-data.ts'
import * as is from '../value-rules.ts'
import { optional } from '../value-rules.ts'
import { call, NO_ARGUMENTS, orElse, reading } from './call-row.ts'

const MAX_MESSAGES = 4096

const { filledString: id } = is
const rowName = is.matching(
  '"plugin.name", whose name is a small letter and then letters or digits',
  /^.+\.[a-z][A-Za-z\d]{0,63}$/,
)

const MESSAGE = {
  type: is.oneOf('user', 'system'),
  name: optional(rowName),
  content: is.listOf(is.record),
  data: optional(boundedData),
}

/** A row for the model is marked as none of the person's. */
function messageOf(given: unknown): unknown {
  if (!isFields(given)) return given
  const { type, name, content, data } = given
  return {
    type,
    ...(type === 'user' && { role: 'user', isMeta: true }),
    content,
    ...(name !== undefined && { name }),
    ...(data !== undefined && { data }),
  }
}

function contentFault({ type, name, content }: is.Shaped<typeof MESSAGE>): string | undefined {
  const wrong = is.misfit({ content: is.listOf(is.shaped({ type: is.oneOf('text'), text: is.string })) }, { content })
  if (wrong || (name !== undefined && content.length === 0)) return wrong
  return type === 'system' && content.length !== 1 ? 'a notice is one text block' : undefined
}

/** A row without a `handle` is the mod's own, and only a person's words can be that. */
const loadedRow = is.all(
  is.shaped({ role: is.oneOf('user', 'assistant'), text: is.string, toolUses: is.listOf(is.record) }),
  row =>
    (row as Fields).handle === undefined ? is.shaped({ role: is.oneOf('user'), text: is.words })(row) : undefined,
)

/** What a mod reads of the session, and adds to it. */
export const CONVERSATION_CALLS = {
  'session.cwd': NO_ARGUMENTS,
  'session.root': NO_ARGUMENTS,
  'session.model': NO_ARGUMENTS,
  'session.turns': NO_ARGUMENTS,
  'session.id': NO_ARGUMENTS,
  'session.repo': NO_ARGUMENTS,
  'session.surface': NO_ARGUMENTS,
  'session.surfaces': NO_ARGUMENTS,
  'session.authorize': NO_ARGUMENTS,
  'session.identity': NO_ARGUMENTS,
  'session.version': NO_ARGUMENTS,
  'session.info': NO_ARGUMENTS,
  'session.machine': NO_ARGUMENTS,
  'session.messages': call({
    takes: 'args?',
    fields: {
      id: optional(is.string),
      agentId: optional(id),
      as: optional(is.oneOf('api')),
      last: optional(is.wholeNumberFrom(1, MAX_MESSAGES)),
      after: optional(id),
      name: optional(rowName),
    },
    others: 'refused',
    check: input => {
      const { id, as, last, after, name } = input
      if (id !== undefined && Object.keys(input).length > 1) return 'id goes with no other field'
      if (after !== undefined && last !== undefined) return 'it takes last or after, not both'
      return as && (after ?? name) !== undefined ? 'as goes with neither after nor name' : undefined
    },
  }),
  'session.usage': call({
    takes: 'args?',
    fields: { breakdown: optional(is.oneOf('summary', 'full')), columns: optional(is.wholeNumberFrom(1)) },
    others: 'refused',
  }),
  'session.redact': call({
    takes: 'text',
    fields: { text: is.all(is.string, is.atMost(100_000)) },
    event: { answer: { value: is.string } },
  }),
  'session.waitUntil': call({ takes: 'work ...', fields: { label: is.anything }, returns: 'at once' }),
  'session.compact': call({ takes: 'args?', fields: { instructions: optional(is.string) }, raises: 'engine' }),
  'session.load': call({
    fields: { id: optional(id), messages: optional(is.listOf(loadedRow)) },
    others: 'refused',
    check: ({ id, messages }) => ((id ?? messages) === undefined ? 'it takes id, messages or both' : undefined),
    raises: 'engine',
  }),
  'session.send': call({
    fields: { to: reading(to => fieldsOf(to).sessionId ?? fieldsOf(to).agentId ?? to, is.words), text: is.words },
    raises: 'engine',
  }),
  'session.append': call({
    fields: { message: reading(messageOf, is.shaped(MESSAGE)), agentId: optional(id) },
    check: ({ message }) =>
      message.data !== undefined && message.name === undefined ? 'only a message with a name has data' : undefined,
    live: input => is.misfit({ message: is.shaped(MESSAGE) }, input) ?? contentFault(input.message),
    raises: 'engine',
  }),
  'turn.abort': call({ fields: { turnId: id } }),

  'prompt.submit': call({
    fields: {
      text: is.words,
      asUser: optional(is.boolean),
      wait: optional(is.boolean),
      consent: optional(is.all(is.words, is.atMost(4096))),
    },
    check: ({ text, wait, consent }) => {
      if (text.trimStart().startsWith('/')) return 'a text that starts with / is a command; run it with $.command.run'
      return wait === false && consent !== undefined ? 'consent does not go with wait: false' : undefined
    },
    raises: 'engine',
  }),
  'prompt.media': call({ fields: { id, offset: optional(is.count) }, raises: 'floor' }),
  'prompt.compose': call({ takes: 'args?', fields: {}, others: 'kept', raises: 'engine' }),

  'tool.call': call({ fields: { tool: id }, others: 'kept', raises: 'engine' }),
  'tool.check': call({ fields: { tool: id, input: is.record }, raises: 'engine' }),
  'command.run': call({ fields: { command: id, args: orElse('', is.string) }, raises: 'engine' }),

  'agent.list': NO_ARGUMENTS,
  'agent.limits': NO_ARGUMENTS,
  'agent.spawn': call({
    reshape: ({ prompt, description }) => ({
      description: description ?? String(prompt).trim().split(/\s+/, 5).join(' '),
    }),
    fields: {
      prompt: is.words,
      description: is.anything,
      subagentType: is.anything,
      model: is.anything,
      name: is.anything,
      cwd: is.anything,
      parentAgentId: is.anything,
    },
    raises: 'engine',
  }),
  'agent.call': call({ fields: { tool: id, input: is.record, agentId: optional(id) }, others: 'kept', signalAt: 1 }),
}
