import type { Registration } from '../../host/host-contract.ts'
import type { LoadedMod } from '../../loader/loaded-mod.ts'
import type { Step } from '../../protocol/step.ts'
import type { WorldFixture } from '../../protocol/world-fixture.ts'
import { asFields, type Fields } from '../../transcript/fields.ts'
import { strainedUsage } from '../../world/sample/conversation.ts'
import { sampleText, SENTENCES } from '../../world/stub-model/sample-values.ts'
import { cluesOf } from './clues.ts'
import { commandLines } from './command-lines.ts'
import { shownText } from './content.ts'
import { hears, UNDOES } from './guesses.ts'
import { bash, PLAN } from './sample-calls.ts'
import type { Trial } from './trial.ts'
import type { Attempt } from './trials.ts'
import { wantedTurn } from './wanted-turn.ts'

const MAX_OPENERS = 3
const MAX_COMMAND_LINES = 8

/** Something that a mod may be waiting for, in words and as what it adds to a story. */
export type Move = Omit<Attempt, 'name'> & { words: string }

/** Moves to make one after another, until the mod shows what it has. */
export type Idea = Move[]

const CONVERSATION = /^(turn|tool|prompt|agent|classic|session\.(append|measure|state))/

/** Events that no conversation here raises. */
const EVENTS: Record<string, Fields> = {
  'classic.Notification': { message: 'Claude is waiting for your input', notification_type: 'idle_prompt' },
  'classic.PostCompact': { trigger: 'auto', compact_summary: SENTENCES.join(' ') },
  'classic.StopFailure': { error: 'rate_limit' },
  'skill.prompt': { skill: 'tidy-docs', text: 'Check each example against the code.' },
}

const move = (words: string, ...steps: Step[]): Move => ({ words, steps })
const run = (command: string): Move => move(`/${command}`, { command })

const ownHooks = ({ registrations }: Trial, mod: LoadedMod): Registration[] =>
  registrations.filter(({ plugin }) => plugin === mod.name)

/** A turn with the calls that the mod plainly tests for, if there are any. */
export function sureTurn(base: Trial, mod: LoadedMod): Move | undefined {
  const turn = wantedTurn(cluesOf(mod), ownHooks(base, mod), base.tools, true)
  return turn.calls && move('one more turn', turn)
}

/** Notes that the mod looked for and did not find. Only prose can be made up: a format of the mod's own cannot. */
function wantedNotes(tried: Trial[]): WorldFixture['files'] {
  const names = tried.flatMap(({ missing }) => missing.flatMap(({ world }) => Object.keys(world.files ?? {})))
  const notes = names.map(name => name.replace(/\/$/, '/add-a-timeout.md')).filter(name => /\.(md|txt)$/i.test(name))
  return notes.length > 0 ? Object.fromEntries(notes.map(name => [name, PLAN])) : undefined
}

/** A value for each text option that has none. A secret is left out, since it leads only to a server. */
function wantedOptions({ manifest }: LoadedMod): Fields | undefined {
  const unset = Object.entries(asFields(manifest.userConfig)).filter(([, declared]) => {
    const { type, default: given, sensitive } = asFields(declared)
    return type === 'string' && !given && !sensitive
  })
  return unset.length > 0 ? Object.fromEntries(unset.map(([name]) => [name, sampleText([name])])) : undefined
}

/** What the mod may be waiting for, the likeliest first. `shown` are the steps that bring its empty state out. */
export function* ideasFor(mod: LoadedMod, tried: [Trial, ...Trial[]], shown: Move | undefined): Generator<Idea> {
  const [base] = tried
  const [clues, hooks] = [cluesOf(mod), ownHooks(base, mod)]
  const commands = base.commands.filter(({ plugin, name }) => plugin === mod.name && !UNDOES.test(name))
  const opened = shown ? [shown] : []
  const openers = shown ? opened : commands.slice(0, MAX_OPENERS).map(({ name }) => run(name))
  const turn = wantedTurn(clues, hooks, base.tools)
  const heard =
    hears(hooks, CONVERSATION) || clues.code.includes('session.messages') ? [move('one more turn', turn)] : []
  const waits = /\$\w*\.clock\.(every|after|sleep)|\bset(Interval|Timeout)\b/.test(clues.code)
  const waited = waits ? [move('5 seconds later', { advance: 5000 })] : []

  const said = tried.flatMap(({ words, sites }) => [
    ...words,
    ...sites.map(({ tree }) => (tree ? shownText(tree) : '')),
  ])
  const lines = commands
    .toSorted((a, b) => Number(!a.argumentHint) - Number(!b.argumentHint))
    .flatMap(command => commandLines(command, clues, said).map(args => `${command.name} ${args}`))
  const typed = lines.slice(0, MAX_COMMAND_LINES).map(line => [run(line), ...openers, ...heard])

  if (turn.calls) yield [...opened, ...heard]
  if (turn.calls && openers.length > 0) yield [...heard, ...openers]
  yield* typed
  yield [...opened, ...waited, ...heard]
  if (!turn.calls && heard.length > 0 && openers.length > 0) yield [...heard, ...openers]
  for (const first of commands.slice(0, MAX_OPENERS).map(({ name }) => run(name))) {
    const others = openers.filter(({ words }) => words !== first.words)
    if (others.length > 0) yield [first, ...others]
  }

  const calls = turn.calls ?? [bash('npm run build')]
  if (hears(hooks, /^(tool\.check|classic\.PermissionRequest)$/))
    yield [...opened, move('asking for permission', { ...turn, calls, pause: 'asking' })]
  if (heard.length > 0 || clues.code.includes('isWorking'))
    yield [...opened, move('during a turn', { ...turn, calls, pause: 'running' }), ...waited]
  if (hears(hooks, /^prompt\.(change|edit)$/) || clues.code.includes('prompt.read'))
    yield [...opened, move('typing', { paste: turn.prompt }), ...waited]
  const events = Object.entries(EVENTS).filter(([event]) => hooks.some(({ pattern }) => pattern === event))
  if (events.length > 0) yield [...opened, ...events.map(([event, input]) => move(`after ${event}`, { event, input }))]

  // A timer that repeats would fire by the thousand.
  if (waits && !/clock\.every|setInterval/.test(clues.code))
    yield [...opened, move('an hour later', { advance: 3_600_000 })]

  const [files, options] = [wantedNotes(tried), wantedOptions(mod)]
  if (files) yield [{ words: 'with notes', world: { files } }, ...openers]
  if (options) yield [{ words: 'with options set', options }, ...openers]
  if (/session\.(usage|measure)/.test(clues.code))
    yield [{ words: 'near the limits', world: { usage: strainedUsage() } }, ...opened]
}
