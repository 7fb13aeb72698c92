import type { Registration } from '../../host/host-contract.ts'
import type { StepForms, ToolCall } from '../../protocol/step.ts'
import { type Fields, fieldsOf } from '../../protocol/fields.ts'
import { SAMPLE_CALLS } from '../../world/sample/conversation.ts'
import { lifelikeInstance } from '../../world/stub-model/schema-instance.ts'
import { type Check, type Clues, matcherChecks } from './clues.ts'
import { exampleOf, few, firstMatch, spelledWords, wantedLines } from './examples.ts'
import { fieldsRead } from './fields-read.ts'
import { hears, UNDOES } from './guesses.ts'
import {
  BACKGROUND_COMMAND,
  bash,
  COMMANDS,
  FAILING_TEST,
  FILES,
  PASSAGES,
  SUBAGENT,
  TOOLS,
  write,
} from './sample-calls.ts'

const PROMPT = 'Add a timeout to the service client'
const REPLY = 'The client in `src/service.js` now gives up after five seconds.'

const PLAYED_TOOLS = SAMPLE_CALLS.map(({ tool }) => tool)

/** Mods still list these, and Claude Code no longer calls them. */
const RETIRED_TOOLS = ['MultiEdit', 'Task', 'LS', 'NotebookRead', 'TodoRead']

const NAMING_FIELDS = ['skill', 'subagent_type', 'url', 'query', 'pattern']

const toolWords = (name: string): string => name.replace(/^mcp__.*?__/, '').replaceAll('_', ' ')
const played = (field: string, calls = SAMPLE_CALLS): string[] =>
  calls.flatMap(({ input }) => (input?.[field] as string) ?? [])

/** The checks on one kind of subject that spell something out, and find it in none of the texts that the mod has seen. */
const unmet = (checks: Check[], subject: RegExp, seen: string[]): Check[] =>
  checks.filter(
    check => subject.test(check.subject) && spelledWords(check).length > 0 && firstMatch(check, seen) === undefined,
  )

/** The first of the texts that the check finds by a word that it spells out. */
const named = (check: Check, texts: string[]): string | undefined =>
  firstMatch(
    check,
    texts.filter(text => spelledWords(check).some(word => text.toLowerCase().includes(word.toLowerCase()))),
  )

/** A command line of the mod's own. An option by itself is given to the tests, and a program gets a word. */
const exampleCommand = (check: Check): string | undefined =>
  exampleOf(check)
    ?.replace(/^\s*(?=--\w)/, 'npm test -- ')
    .replace(/(?<=^\S+ )$/, 'forecast')
    .match(/^\W*?([a-z.].*\S)/i)?.[1]

function wantedCommands(checks: Check[], { texts }: Clues, isSure: boolean): string[] {
  const known = Object.keys(COMMANDS)
  const partial = checks.filter(
    ({ isWhole, pattern, subject }) =>
      !isWhole || String(pattern).includes(' ') || (!isSure && subject.includes('.split(')),
  )
  const sought = unmet(partial, /command|cmd/i, played('command')).map(
    check => named(check, known) ?? exampleCommand(check),
  )
  if (isSure) return few(sought)
  // An expression in a table, and a command that is taken apart into words, have no subject to go by.
  const listed = unmet(checks, /^$/, played('command')).map(check => named(check, known))
  const spelt = known.filter(line => {
    const lead = line.split(' ').slice(0, 2)
    return texts.has(lead.join(' ')) || lead.every(word => texts.has(word))
  })
  const subcommands = spelt.filter(line => sought.includes(line.split(' ')[1]))
  return few([...subcommands, ...sought, ...listed, ...spelt])
}

function wantedFiles(checks: Check[], { texts }: Clues): string[] {
  // A mod that watches changes alone does not hear of a file that was only read.
  const isReadHeard = texts.has('Read') || !(texts.has('Write') || texts.has('Edit'))
  const heard = SAMPLE_CALLS.filter(({ tool }) => isReadHeard || tool !== 'Read')
  const names = unmet(checks, /file_?path|\b(path|file)\b/i, played('file_path', heard)).map(check => {
    const known = named(
      check,
      Object.keys(FILES).map(name => `/${name}`),
    )
    const isExtension = check.isWhole && /\bext|split\("\."\)/i.test(check.subject)
    const isFileName = check.isWhole && /file_?path/i.test(check.subject)
    const part = known ?? exampleOf(check)?.replace(/^(?=\w+$)/, isExtension ? '.' : '')
    if (!part || !/^[\w./-]+$/.test(part) || !(/[./]/.test(part) || isFileName) || part.includes('..')) return undefined
    return part
      .replace(/^\.\w+$/, 'src/forecast$&')
      .replace(/\/$/, '/notes.md')
      .replace(/^\//, '')
  })
  return few(names)
}

/** Calls that differ from the sample ones in a field, to have what the mod looks for there. */
function variedCalls(checks: Check[], { texts }: Clues): ToolCall[] {
  const samples = Object.entries({ ...TOOLS, Agent: SUBAGENT }).filter(([tool]) => texts.has(tool))
  return samples.flatMap(([tool, call]) =>
    NAMING_FIELDS.filter(field => call.input?.[field] !== undefined).flatMap(field =>
      few(unmet(checks, new RegExp(`^${field}$|\\.${field}\\b`), [String(call.input?.[field])]).map(exampleOf))
        .map(text => (field === 'url' ? text.replace(/^(?!https?:)/, 'https://') : text))
        .map(text => ({ ...call, tool, input: { ...call.input, [field]: text } })),
    ),
  )
}

function wantedTools(checks: Check[], clues: Clues, own: Fields[], isSure: boolean): ToolCall[] {
  const { texts, code } = clues
  const onNames = checks.filter(({ subject }) => /tool|^$/i.test(subject) && (subject !== '' || !isSure))
  const sought = unmet(onNames, /^/, PLAYED_TOOLS)
  const isSought = (tool: string): boolean => sought.some(check => named(check, [tool])) || (!isSure && texts.has(tool))
  const ownNames = own.map(({ name }) => String(name))
  const served = unmet(sought, /^/, ownNames)
    .flatMap(check => exampleOf(check) ?? [])
    .filter(name => name.startsWith('mcp__'))
    .map(name => name.replace(/^mcp__$/, 'mcp__weather__').replace(/__$/, '__get_days'))
  const unknown = (isSure ? [] : sought)
    .map(({ pattern }) => String(pattern))
    .filter(
      name => /^[A-Z][a-z]+([A-Z][a-z]+)*$/.test(name) && !Object.hasOwn(TOOLS, name) && !RETIRED_TOOLS.includes(name),
    )
  const input = fieldsRead(code, 'e|input|tool_input')
  const registered = own.filter(({ name, isDestructive }) => !isDestructive && !UNDOES.test(toolWords(String(name))))
  const asText = (output: string) => ({ output, result: [{ type: 'text', text: output }] })
  return [
    ...Object.entries(TOOLS).flatMap(([tool, call]) => (isSought(tool) ? { tool, ...call } : [])),
    ...(isSure ? [] : variedCalls(checks, clues)),
    ...few(served).map(tool => ({ tool, input: { city: 'Lisbon', ...input }, ...asText('{}') })),
    ...few(unknown).map(tool => ({ tool, input, output: 'Done.', result: fieldsRead(code, 'result|tool_response') })),
    ...few(registered).map(({ name, inputSchema }) => ({
      tool: String(name),
      input: fieldsOf(lifelikeInstance(fieldsOf(inputSchema))),
      ...asText('Done.'),
    })),
  ]
}

/** The calls that the mod's source only hints at. */
function hintedCalls(checks: Check[], clues: Clues, printed: string[]): ToolCall[] {
  const { code } = clues
  const typed = wantedLines(checks, /new_string|\.content\b/, '')
  const watchesTests = /isError|PostToolUseFailure/.test(code) && checks.some(check => named(check, ['npm test']))
  return [
    ...wantedFiles(checks, clues).flatMap(name => write(name)),
    ...(typed.length > 0 ? write('src/timeout.js', `${typed.join('\n')}\n`) : []),
    ...(code.includes('run_in_background') ? [BACKGROUND_COMMAND] : []),
    ...(printed.length > 0 ? [bash('node src/cli.js', printed.join('\n'))] : []),
    ...(watchesTests ? [FAILING_TEST] : []),
  ]
}

const checksOf = ({ checks }: Clues, hooks: Registration[]): Check[] => [
  ...matcherChecks(hooks.filter(hook => hears([hook], /^(tool|classic|prompt|turn)\.|^ui\.render/))),
  ...checks,
]

/**
 * One more turn, with the tool calls that the mod's hooks look for and the sample conversation lacks.
 * `isSure`: with only the calls that the mod plainly tests for, and none that its source merely mentions.
 */
export function wantedTurn(clues: Clues, hooks: Registration[], tools: Fields[], isSure = false): StepForms['prompt'] {
  const checks = checksOf(clues, hooks)
  const readsCalls =
    hears(hooks, /^(tool\.(call|run|check)|classic\.\w*(Tool|Permission)|turn\.step)/) ||
    /toolUses|"Tool(Use|Result|Group)"/.test(clues.code)
  const printed = isSure ? [] : wantedLines(checks, /stdout|output|\b(r|res|ran|result|out)\??\.text\b/i, '')
  const calls = readsCalls && [
    ...wantedTools(checks, clues, tools, isSure),
    ...(isSure ? [] : hintedCalls(checks, clues, printed)),
    ...wantedCommands(checks, clues, isSure).map(command => bash(command, COMMANDS[command] ?? printed.join('\n'))),
  ]
  const passages = PASSAGES.flatMap(([sign, passage]) => (sign.test(clues.code) ? passage : []))
  const readsEffort = hears(hooks, /^turn\.step$/) && /\.effort\b/.test(clues.code)
  return {
    prompt: PROMPT,
    ...(readsEffort && { effort: 'medium' }),
    ...(calls && calls.length > 0 && { calls }),
    reply: [REPLY, ...passages].join('\n\n'),
  }
}

/** Turns whose prompt or answer has words that the mod looks for in one. A prompt has one, since it may have to start with it. */
export function keywordTurns(clues: Clues, hooks: Registration[]): StepForms['prompt'][] {
  const checks = checksOf(clues, hooks)
  const readsPrompts =
    hears(hooks, /^(prompt\.submit|turn\.start|classic\.UserPromptSubmit)$/) || clues.texts.has('UserMessage')
  // A prompt that starts with a slash is a command.
  const asked = readsPrompts
    ? wantedLines(checks, /\btext\b|prompt/i, PROMPT).filter(line => !/^\s*[/<]/.test(line))
    : []
  const said = wantedLines(checks, /answer|reply|message|\btext\b/i, REPLY)
  return [
    ...asked.map(line => ({ prompt: `${line.trim()} ${PROMPT}`, reply: REPLY })),
    ...(said.length > 0 ? [{ prompt: PROMPT, reply: [REPLY, ...said].join('\n\n') }] : []),
  ]
}
