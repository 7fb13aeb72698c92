import { fieldsOf, isFields } from '../../protocol/fields.ts'
import { configValue } from '../engine-events.ts'
import * as is from '../value-rules.ts'
import { optional } from '../value-rules.ts'
import { call, type Field, ifFitting, NO_ARGUMENTS, shortName, reading } from './call-row.ts'
import { effort } from './model.ts'

const PERMISSION_MODES = ['default', 'plan', 'acceptEdits', 'auto', 'dontAsk', 'bypassPermissions'] as const

const flag = optional(is.boolean)
const trait = ifFitting(is.onlyTrue)
const line = (length: number): Field<string | undefined> =>
  ifFitting(is.all(is.words, is.matching('one line', /^\P{Cc}*$/u), is.atMost(length)))
const names = optional(is.listOf(is.string))

/** The rest of an agent's definition, which only a session looks at. */
const AGENT = {
  tools: names,
  disallowedTools: names,
  model: optional(is.words),
  effort: optional(is.either('a level of effort or a whole number', effort, is.wholeNumber)),
  permissionMode: optional(is.oneOf(...PERMISSION_MODES)),
  mcpServers: optional(is.listOf(is.either('a name or an object', is.string, is.record))),
  hooks: optional(is.record),
  maxTurns: optional(is.wholeNumberFrom(1)),
  autoCompactWindow: optional(is.wholeNumberFrom(100_000)),
  skills: names,
  initialPrompt: optional(is.string),
  memory: optional(is.oneOf('user', 'project', 'local')),
  background: flag,
  omitClaudeMd: flag,
  isolation: optional(is.oneOf('worktree', 'remote')),
}

const anyOfAgent = Object.fromEntries(Object.keys(AGENT).map(name => [name, is.anything]))

/** The tools, commands, agents and settings rows that there are. */
export const REGISTRY_CALLS = {
  'tool.list': NO_ARGUMENTS,
  'tool.register': call({
    reshape: ({ isDestructive, runsCode }) =>
      isDestructive === true || runsCode === true ? { isReadOnly: undefined } : {},
    fields: {
      name: shortName,
      description: is.words,
      inputSchema: reading(
        given => (isFields(given ?? {}) ? { type: 'object', ...fieldsOf(given) } : given),
        is.record,
      ),
      isDeferred: flag,
      isReadOnly: trait,
      isConcurrencySafe: trait,
      isDestructive: trait,
      runsCode: trait,
      searchHint: line(256),
      whenToUse: line(400),
      title: line(64),
    },
  }),
  'command.list': NO_ARGUMENTS,
  'command.register': call({
    fields: {
      name: shortName,
      description: is.words,
      argumentHint: optional(is.string),
      immediate: flag,
      aliases: optional(is.listOf(shortName, { most: 8 })),
      isHidden: flag,
      isTerminalOnly: flag,
      isWorkspaceFree: flag,
    },
  }),
  'agent.register': call({
    fields: { name: shortName, description: is.words, prompt: is.words, ...anyOfAgent },
    live: input => is.misfit(AGENT, input),
  }),
  'config.list': NO_ARGUMENTS,
  'config.set': call({ fields: { key: is.filledString, value: configValue }, raises: 'engine' }),
}
