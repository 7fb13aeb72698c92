import { CALLS } from '../../../engine/catalog/calls.ts'
import { selects } from '../../../engine/catalog/patterns.ts'
import { shownAs } from '../../../engine/catalog/sites.ts'
import type { Floor, Host } from '../../../engine/host/host-contract.ts'
import type { LoadedMod } from '../../../engine/loader/loaded-mod.ts'
import { fieldsOf } from '../../../engine/protocol/fields.ts'
import type { LogEntry } from '../../../engine/protocol/log.ts'
import type { HeardEvent, Outcome } from '../../../engine/protocol/outcome.ts'
import { Problem } from '../../../engine/protocol/problem.ts'
import { playsOn, type Step, type StepKind } from '../../../engine/protocol/step.ts'
import type { Driver } from '../../../engine/session/session-contract.ts'
import { describeStep, parseStep } from '../../../engine/steps/kinds.ts'
import { playStep } from '../../../engine/steps/play-step.ts'
import { openPlayer } from '../../../engine/steps/player.ts'
import type { Headless } from '../../headless/open-headless.ts'
import type { Take } from '../../snapshots/plan.ts'
import { appDriver, requestsFor } from './app-driver.ts'
import { PASSED, LISTENER } from './copies.ts'
import { Observer, type Sighting } from './observation.ts'
import { answerOrRefuse } from './relay.ts'
import { type Cue, type Input, type Script, Unplayable } from './script.ts'
import { terminalDriver } from './terminal-driver.ts'

const NEEDS_MODEL = 'a turn needs a model'
/** The steps that both engines go without. */
const LEFT_OUT: Partial<Record<StepKind, string>> = {
  prompt: NEEDS_MODEL,
  turn: NEEDS_MODEL,
  event: 'only Claude Code can raise one of its events',
}
/** Events that the real engine cannot be made to follow. */
const STOPPERS: Record<string, string> = { 'turn.start': NEEDS_MODEL, 'process.open': 'the mod holds a child process' }

/** A host that seats the listener above the mods. */
function listenedTo(host: Host, listener: LoadedMod, observer: Observer): Host {
  const open: Host['open'] = ({ mods, floor: beneath, ...options }) => {
    const floor: Floor = call => {
      if (call.plugin === LISTENER) {
        observer.add(JSON.parse(String(fieldsOf(call.input.init).body)) as Sighting)
        return { value: { status: 200, ok: true, headers: {}, text: '{}' } }
      }
      // In Claude Code the plugin beneath answers `tool.call` itself, so no event follows it.
      if (call.event === 'tool.gate' && !PASSED.includes(String(call.input.tool))) return {}
      return call.plugin === undefined || PASSED.includes(call.event)
        ? beneath(call)
        : answerOrRefuse(() => beneath(call))
    }
    return host.open({ ...options, mods: [listener, ...mods], floor, options: undefined })
  }
  return { ...host, open }
}

/** Keeps the steps that mean the same to every surface. */
function commonDriver(driver: Driver, inputs: Input[]): Driver {
  return {
    ...driver,
    command: line => (inputs.push({ type: 'command', line }), driver.command(line)),
    changeWorld: fields => (inputs.push({ type: 'world', fields }), driver.changeWorld(fields)),
    reload: saved => (inputs.push({ type: 'reload' }), driver.reload(saved)),
    exit: () => (inputs.push({ type: 'exit' }), driver.exit()),
  }
}

/** Plays a take in modstage, and writes down what the real engine is to be given and what it should come to. */
export async function writeScript(
  headless: Headless,
  take: Take,
  listener: LoadedMod,
  onLog: (entry: LogEntry) => void,
): Promise<Script> {
  const { mod, story, surface } = take
  const observer = new Observer()
  const wheel = { last: 0 }
  const cues: Cue[] = []
  const leftOut = new Map<string, number[]>()
  let traced: HeardEvent[] = []

  const player = await openPlayer({
    ...take,
    host: listenedTo(headless.host, listener, observer),
    measure: headless.measure,
    isTraced: true,
    onLog(entry) {
      if (entry.type !== 'event') return onLog(entry)
      traced.push({ plugin: mod.name, ...entry.input, event: entry.event })
    },
  })

  async function addCue(label: string, own: Input[], { frame, events }: Outcome, nths: number[] = []): Promise<void> {
    const stopper = traced.find(({ event }) => event in STOPPERS)
    if (stopper) throw new Unplayable(STOPPERS[stopper.event])
    if (traced.some(({ event, key }) => event === 'config.set' && String(key).startsWith(`${mod.name}.`))) {
      throw new Unplayable('the mod sets one of its own options')
    }
    const attached = traced.flatMap(({ event, surface, viewport }): Input[] =>
      event === 'session.attach' ? [{ type: 'attach', surface: String(surface), viewport }] : [],
    )
    const raised = [...events, ...traced.filter(({ event }) => event === 'ui.message')]
    const inputs =
      surface === 'terminal'
        ? own
        : [...attached, ...own, ...raised.flatMap(event => requestsFor(event, nths, surface))]
    const { now, registrations } = await player.inspect()
    const hooks = registrations.filter(({ plugin }) => plugin === mod.name)
    const seen = observer.look(
      hooks,
      inputs.some(({ type }) => type === 'command'),
    )
    const drawings = seen.drawings.filter(({ request }) =>
      frame.sites.some(site => site.component === shownAs(request.component) && site.requestId === request.requestId),
    )
    const sites = drawings.filter(({ isHeard }) => isHeard).map(({ request }) => request)
    cues.push({ label, inputs, now, sites, hooks, expected: { ...seen, drawings } })
    observer.forgetEvents()
    traced = []
  }

  async function play(step: Step, label: string): Promise<void> {
    const [inputs, nths]: [Input[], number[]] = [[], []]
    const outcome = await player.drive(async driver => {
      const common = commonDriver(driver, inputs)
      await playStep(
        surface === 'terminal' ? terminalDriver(common, inputs, wheel) : appDriver(common, inputs, nths),
        step,
      )
    })
    await addCue(label, inputs, outcome, nths)
  }

  const { window } = player.opening.frame
  const cut: string[] = []
  let label = 'the start'
  try {
    const { registrations } = await player.inspect()
    if (registrations.some(({ plugin, pattern }) => plugin !== LISTENER && selects(pattern, 'http.fetch'))) {
      throw new Unplayable('a hook on http.fetch would hear how its calls are answered, and could get past that')
    }
    await addCue(label, [], player.opening)
    for (const [index, step] of (story.steps ?? []).entries()) {
      label = `step ${index + 1} (${describeStep(step)})`
      const { kind } = parseStep(step)
      const why = LEFT_OUT[kind]
      if (!playsOn(step, surface) || kind === 'expect' || kind === 'snapshot') continue
      if (why) leftOut.set(why, [...(leftOut.get(why) ?? []), index + 1])
      else await play(step, label)
    }
  } catch (error) {
    if (!(error instanceof Unplayable || (error instanceof Problem && error.exitCode === 1))) throw error
    cut.push(`not played from ${label}: ${error.message}`)
  } finally {
    player.close()
  }
  const notes = [...leftOut].map(([why, numbers]) => `played without step ${numbers.join(', ')}: ${why}`)
  return { window, cues, notes: [...notes, ...cut] }
}

/** The calls that mods add to `$` for each other, which never leave the engine. */
export const addedCalls = (mods: LoadedMod[]): string[] =>
  mods.some(({ uses }) => uses?.events?.includes('engine.create'))
    ? mods.flatMap(({ uses }) => uses?.calls ?? []).filter(name => !CALLS.has(name))
    : []
