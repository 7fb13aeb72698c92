import type { Registration } from '../../host/host-contract.ts'
import type { LoadedMod } from '../../loader/loaded-mod.ts'
import type { Step, ToolCall, TurnScript } from '../../protocol/step.ts'
import type { WorldFixture } from '../../protocol/world-fixture.ts'
import type { Fields } from '../../protocol/fields.ts'
import { strainedUsage } from '../../world/sample/conversation.ts'
import { projectSetUp } from '../../world/sample/home.ts'
import { DEFAULT_NOW } from '../../world/setting.ts'
import { sampleText, SENTENCES } from '../../world/stub-model/sample-values.ts'
import { type Clues, cluesOf } from './clues.ts'
import { commandLines } from './command-lines.ts'
import { shownText } from './content.ts'
import { wantedLines } from './examples.ts'
import { fieldsParsed } from './fields-read.ts'
import { hears, hookedSites, UNDOES } from './guesses.ts'
import { bash, FAILING_TEST, PLAN, SUBAGENT } from './sample-calls.ts'
import type { Trial } from './trial.ts'
import type { Attempt } from './trials.ts'
import { keywordTurns, wantedTurn } from './wanted-turn.ts'

const MAX_OPENERS = 3
const MAX_COMMAND_LINES = 8
/** Setting the clock skips the timers on the way, which an `advance` would fire by the thousand. */
const AN_HOUR_LATER = new Date(Date.parse(DEFAULT_NOW) + 65 * 60_000).toISOString()

/** Something that a mod may be waiting for, in words and as what it adds to a story. */
export type Move = Pick<Attempt, 'steps' | 'options' | 'world'> & { words: string; enablesControls?: boolean }

/** Moves to make one after another, until the mod shows what it has. */
export type Idea = Move[]

const CONVERSATION = /^(turn|tool|prompt|agent|classic|session\.(append|measure|state))/

/** Events that no conversation here raises. */
const EVENTS: Record<string, Fields> = {
  'classic.Notification': { message: 'Claude is waiting for your input', notification_type: 'idle_prompt' },
  'classic.PreCompact': { trigger: 'auto', custom_instructions: null },
  'classic.PostCompact': { trigger: 'auto', compact_summary: SENTENCES.join(' ') },
  'classic.StopFailure': { error: 'rate_limit' },
  'skill.prompt': { skill: 'tidy-docs', text: 'Check each example against the code.' },
}

/** The shell commands among these calls, each failing, and then a test that fails three times. */
const failing = (calls: ToolCall[]): ToolCall[] => [
  ...calls.flatMap(({ tool, input, output = '' }) =>
    tool === 'Bash' ? { tool, input, error: `Exit code 1\n${output}` } : [],
  ),
  ...Array<ToolCall>(3).fill(FAILING_TEST),
]

const move = (words: string, ...steps: Step[]): Move => ({ words, steps })
const run = (command: string): Move => move(`/${command}`, { command })

const ownHooks = ({ registrations }: Trial, mod: LoadedMod): Registration[] =>
  registrations.filter(({ plugin }) => plugin === mod.name)

/** A turn with the calls that the mod plainly tests for, or with an effort level if it reads that. */
export function sureTurn(base: Trial, mod: LoadedMod): Move | undefined {
  const turn = wantedTurn(cluesOf(mod), ownHooks(base, mod), base.tools, true)
  return (turn.calls ?? turn.effort) && move('one more turn', turn)
}

/** The files and folders that the mod looked for and did not find. A folder's name ends in a slash. */
const absentPaths = (tried: Trial[]): string[] => [
  ...tried.flatMap(({ missing }) => missing.flatMap(({ world }) => Object.keys(world.files ?? {}))),
  ...tried.flatMap(({ soughtPaths }) => soughtPaths.map(path => path.replace(/\/[^./]+$/, '$&/'))),
]

/** Notes that the mod looked for and did not find. Only prose can be made up: a format of the mod's own cannot. */
function wantedNotes(absent: string[], { code }: Clues): WorldFixture['files'] {
  const notes = absent
    .map(name => (/\.md\b/.test(code) ? name.replace(/\/$/, '/add-a-timeout.md') : name))
    .filter(name => /\.(md|txt)$/i.test(name))
  // What is a file in one path cannot be a folder in another.
  const apart = notes.filter(name => notes.every(other => !name.startsWith(`${other}/`)))
  return apart.length > 0 ? Object.fromEntries(apart.map(name => [name, PLAN])) : undefined
}

/** Replies in the forms that the mod's code reads, for a request whose wording the stub model did not follow. */
function wantedReplies({ checks, code }: Clues): string[] {
  const lines = wantedLines(checks, /\btext\b|reply|answer|response/i, '').join('\n')
  return [JSON.stringify(fieldsParsed(code)), lines].filter(reply => reply !== '{}' && reply !== '')
}

function typedLines(commands: Trial['commands'], clues: Clues, tried: Trial[]): string[] {
  const said = tried.flatMap(({ words, sites }) => [
    ...words,
    ...sites.map(({ tree }) => (tree ? shownText(tree) : '')),
  ])
  return commands
    .toSorted((a, b) => Number(!a.argumentHint) - Number(!b.argumentHint))
    .flatMap(command => commandLines(command, clues, said).map(args => `${command.name} ${args}`))
    .slice(0, MAX_COMMAND_LINES)
}

/** A value for each text option that has none. A secret is left out, since it leads only to a server. */
function wantedOptions({ manifest }: LoadedMod): Fields | undefined {
  const unset = Object.entries(manifest.userConfig ?? {}).filter(([, declared]) => {
    const { type, default: given, sensitive } = declared
    return type === 'string' && !given && !sensitive
  })
  return unset.length > 0 ? Object.fromEntries(unset.map(([name]) => [name, sampleText([name])])) : undefined
}

/** What the mod may be waiting for, the likeliest first. `shown` are the steps that bring its empty state out. */
export function ideasFor(mod: LoadedMod, tried: [Trial, ...Trial[]], shown: Move | undefined): Idea[] {
  const [base] = tried
  const [clues, hooks] = [cluesOf(mod), ownHooks(base, mod)]
  const says = (sign: RegExp): boolean => sign.test(clues.code)
  const commands = base.commands.filter(({ plugin, name }) => plugin === mod.name && !UNDOES.test(name))
  const bare = commands.slice(0, MAX_OPENERS).map(({ name }) => run(name))
  const opened = shown ? [shown] : []
  const openers = shown ? opened : bare

  const turn = wantedTurn(clues, hooks, base.tools)
  const { calls = [] } = turn
  const listens =
    hears(hooks, CONVERSATION) || says(/session\.messages|"(\w+Message|CodeBlock|Tool(Use|Result|Group))"/)
  const heard = listens ? [move('one more turn', turn)] : []
  const talks = listens
    ? [
        [...opened, ...heard],
        [...heard, ...openers],
      ]
    : []
  const paused = (
    words: string,
    pause: TurnScript['pause'],
    last = calls.length > 0 ? calls : [bash('npm run build')],
  ): Move => move(words, { ...turn, calls: last, pause })
  const waits = says(/\.clock\.(every|after|sleep)|\bset(Interval|Timeout)\b/)
  const waited = waits ? [move('5 seconds later', { advance: 5000 })] : []
  const events = Object.entries(EVENTS).filter(([event]) => hooks.some(({ pattern }) => pattern === event))
  const absent = absentPaths(tried)
  const [files, options] = [wantedNotes(absent, clues), wantedOptions(mod)]
  const seeksSetUp = says(/settings\.read/) || absent.some(path => /(^|forecast\/)\.(claude\b|mcp\.json)/.test(path))
  const asksModel = tried.some(({ missing }) => missing.some(({ world }) => world.model))
  const lines = typedLines(commands, clues, tried)

  const ideas: (Idea | false | undefined)[] = [
    ...(calls.length > 0 ? talks : []),
    ...lines.map(line => [run(line), ...openers, ...heard]),
    seeksSetUp && [{ words: 'with project settings', world: { files: projectSetUp() } }, ...openers],
    files && [{ words: 'with notes', world: { files } }, ...openers],
    files && waits && [...opened, move('as notes arrive', { world: { files } }), ...waited],
    options && [{ words: 'with options set', options }, ...openers],
    ...(calls.length > 0 ? [] : talks),
    [...opened, ...waited],
    ...bare.map(first => [first, ...openers.filter(({ words }) => words !== first.words)]),
    // One command may make what the next adds to.
    lines.length > 1 && [...lines.slice(0, MAX_OPENERS).map(run), ...openers],
    bare.length > 2 && [...bare, ...openers],
    ...(asksModel ? wantedReplies(clues) : []).map(reply => [
      { words: 'with its reply', world: { model: [reply] } },
      ...openers,
    ]),
    // A pane that is not drawn again as the mod listens shows what it heard only when it is opened afterwards.
    ...(listens && shown ? bare.filter(({ words }) => words !== shown.words).map(opener => [...heard, opener]) : []),
    // A later call may undo what an earlier one has brought out.
    calls.length > 1 && [...opened, ...calls.map(call => move('a turn for each call', { ...turn, calls: [call] }))],
    listens && [...opened, ...keywordTurns(clues, hooks).map(step => move('its keywords', step))],
    listens &&
      says(/isError|PostToolUseFailure/) && [...opened, move('after failures', { ...turn, calls: failing(calls) })],
    // Claude Code folds most calls into a group, where they have no row of their own.
    hookedSites(hooks, mod).some(({ mount }) => mount === 'ToolUse') &&
      calls.map(({ tool, input, result: output }) =>
        move('ToolUse of its call', {
          mount: 'ToolUse',
          props: { tool, input, ...(output !== undefined && { output }) },
        }),
      ),
    hears(hooks, /^(tool\.check|classic\.PermissionRequest)$/) && [
      ...opened,
      paused('asking for permission', 'asking'),
    ],
    (listens || says(/isWorking/)) && [...opened, paused('during a turn', 'running'), ...waited],
    (hears(hooks, /^(agent\.spawn|classic\.SubagentStart)$/) || says(/agent\.list/)) && [
      ...opened,
      paused('while a subagent runs', 'running', [SUBAGENT]),
      ...waited,
    ],
    (hears(hooks, /^prompt\.(change|edit)$/) || says(/prompt\.read/)) && [
      ...opened,
      { ...move('typing', { paste: turn.prompt }), enablesControls: true },
      ...waited,
    ],
    [...opened, ...events.map(([event, input]) => move(`after ${event}`, { event, input }))],
    waits && [...opened, move('an hour later', { world: { now: AN_HOUR_LATER } })],
    says(/session\.(usage|measure)/) && [{ words: 'near the limits', world: { usage: strainedUsage() } }, ...opened],
  ]
  return ideas.filter(idea => Array.isArray(idea))
}
