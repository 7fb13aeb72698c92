import type { Frame } from '../../../engine/protocol/frame.ts'
import { Problem } from '../../../engine/protocol/problem.ts'
import { playsOn, type Step } from '../../../engine/protocol/step.ts'
import type { Story } from '../../../engine/protocol/story.ts'
import type { Surface } from '../../../engine/protocol/surface.ts'
import { capturedSites } from '../../../engine/session/captured-sites.ts'
import { characters } from '../../../engine/sites/keys.ts'
import { type Aim, aimsOf } from '../../../engine/steps/aim.ts'
import { findControl } from '../../../engine/steps/find.ts'
import { type ParsedStep, parseStep } from '../../../engine/steps/kinds.ts'
import type { Player } from '../../../engine/steps/player.ts'
import type { Framing } from '../draw-frames.ts'
import { flowsInto, gapAfter, isSeen, PACE, readingTime } from './pace.ts'

/** What happens next in an animation. Each list has an entry for each surface. */
export type Cue =
  /** The pointer hides while the person types. `held` is where it went down, until it is let go. */
  | { type: 'show'; frames: Frame[]; ms: number; isTyping?: boolean; held?: (Aim | undefined)[] }
  | { type: 'move'; aims: (Aim | undefined)[]; isHeld?: boolean }
  | { type: 'click'; aims: (Aim | undefined)[] }

const UNCLICKED: ParsedStep['kind'][] = ['wheel', 'hover', 'up']

/** A step that is done on an attached surface shows here only by what it leads to. */
const isDoneOn = (step: Step, surface: Surface): boolean => playsOn(step, surface) && (step.from ?? surface) === surface

async function aimsOn(player: Player, step: Step): Promise<(Aim | undefined)[]> {
  let aims: (Aim | undefined)[] = []
  if (!isDoneOn(step, player.surface)) return aims
  await player.drive(async driver => {
    // A click on a toast or a tab names no element.
    aims = await aimsOf(driver, step).catch((error: unknown) => (error instanceof Problem ? [] : Promise.reject(error)))
  })
  return aims
}

/** The text that a step enters in one go. */
function enteredBy(step: ParsedStep): string {
  if (step.kind === 'command') return step.command.replace(/^\/?/, '/')
  return step.kind === 'prompt' ? step.prompt : step.kind === 'input' ? step.text : ''
}

/** How much of that text its Input holds already, and so is not typed again. */
function keptBy(step: ParsedStep, frames: Frame[], story: Story): string {
  const frame = frames.find(({ surface }) => isDoneOn(step, surface))
  if (step.kind !== 'input' || !frame) return ''
  const { site, path } = findControl({ frame, story }, { key: step.input, nth: step.nth }, 'Input')
  const field = site.view.fields[path]
  const [held, wanted] = [characters(field?.type === 'Input' ? field.text : ''), characters(step.text)]
  const end = wanted.findIndex((letter, index) => letter !== held[index])
  return end < 0 ? step.text : wanted.slice(0, end).join('')
}

/** A frame as it would look with this much of that text typed. The mod hears nothing of it, as in the story. */
function withTyped(frame: Frame, story: Story, step: ParsedStep, text: string): Frame {
  if (!isDoneOn(step, frame.surface)) return frame
  if (step.kind !== 'input') return { ...frame, prompt: { text, isFocused: true } }
  const { site, path } = findControl({ frame, story }, { key: step.input, nth: step.nth }, 'Input')
  const fields = { ...site.view.fields, [path]: { type: 'Input' as const, text, cursor: text.length } }
  const typed = { ...site, view: { ...site.view, isFocused: true, ring: path, fields } }
  const sites = frame.sites.map(each => (each === site ? typed : each))
  return { ...frame, sites, prompt: { ...frame.prompt, isFocused: false } }
}

/** A text in pieces, so that typing it takes no longer than it may. */
function strokesOf(text: string): string[] {
  const letters = characters(text)
  const size = Math.ceil((letters.length * PACE.key) / PACE.longest.typing)
  return letters.flatMap((_, index) => (index % size === 0 ? letters.slice(index, index + size).join('') : []))
}

/** Steps that together do just what this one does, each with the time that is seen to pass before the next. */
function partsOf(written: Step): [part: Step, ms: number][] {
  const step = parseStep(written)
  if (step.kind === 'type') return strokesOf(step.type).map(type => [{ ...written, type } as Step, PACE.key])
  if (step.kind === 'key')
    return (step.key.match(/\S+/g) ?? [' ']).map(key => [{ ...written, key } as Step, 2 * PACE.key])
  if (step.kind !== 'advance') return [[written, 0]]
  const count = Math.max(1, Math.ceil(Math.min(step.advance, PACE.longest.advance) / PACE.frame))
  const edge = (index: number): number => Math.round((step.advance * index) / count)
  return Array.from({ length: count }, (_, index) => {
    const advance = edge(index + 1) - edge(index)
    return [{ ...written, advance } as Step, Math.min(advance, PACE.frame)]
  })
}

/** Plays a story's steps on all of its players at once, as a person would be seen to. */
async function* playCues(
  players: Player[],
  { story, isWindow }: Framing,
  onStep: (done: number) => void,
): AsyncGenerator<Cue> {
  const framesNow = (): Frame[] => players.map(player => player.frame())
  const all = story.steps ?? []
  let stillFor = 0
  let held: (Aim | undefined)[] | undefined

  async function* approach(written: Step): AsyncGenerator<Cue> {
    const step = parseStep(written)
    const ends = await Promise.all(players.map(player => aimsOn(player, written)))
    const aims = ends.map(([start]) => start)
    yield { type: 'move', aims, isHeld: held !== undefined }
    if (step.kind === 'down' || step.kind === 'up') held = step.kind === 'down' ? aims : undefined
    if (!UNCLICKED.includes(step.kind)) yield { type: 'click', aims }
    if (step.kind === 'drag') yield { type: 'move', aims: ends.map(([, end]) => end), isHeld: true }
    // Only a window has a prompt to type at.
    if (!isWindow && step.kind !== 'input') return
    let typed = keptBy(step, framesNow(), story)
    for (const stroke of strokesOf(enteredBy(step).slice(typed.length))) {
      typed += stroke
      const frames = framesNow().map(frame => withTyped(frame, story, step, typed))
      yield { type: 'show', frames, ms: typed === enteredBy(step) ? 4 * PACE.key : PACE.key, isTyping: true }
    }
  }

  yield { type: 'show', frames: framesNow(), ms: PACE.opening }
  for (const [index, step] of all.entries()) {
    onStep(index)
    if (!isSeen(step)) continue
    const { kind } = parseStep(step)
    const before = framesNow()
    yield* approach(step)
    for (const [part, ms] of partsOf(step)) {
      const shown = framesNow()
      await Promise.all(players.map(player => player.step(part)))
      const frames = framesNow()
      stillFor = kind === 'advance' && frames.every((frame, at) => frame === shown[at]) ? stillFor + ms : 0
      if (ms > 0 && stillFor <= PACE.longest.stillness)
        yield { type: 'show', frames, ms, isTyping: kind === 'type' || kind === 'key' }
    }
    const next = all.slice(index + 1).find(isSeen)
    const ms = flowsInto(step, next) ? gapAfter(step) : readingTime(before, framesNow())
    yield { type: 'show', frames: framesNow(), ms: next ? ms : 0, held }
  }
  yield { type: 'show', frames: framesNow(), ms: PACE.ending }
  onStep(all.length)
}

const isBare = (frame: Frame, story: Story): boolean =>
  capturedSites(frame, story).length + frame.status.length + frame.toasts.length === 0 &&
  !frame.question &&
  !frame.modTheme

/** The cues of a story. Without the window, they start when the mod first shows something. */
export async function* cuesOf(
  players: Player[],
  framing: Framing,
  onStep: (done: number) => void,
): AsyncGenerator<Cue> {
  let hasBegun = framing.isWindow
  for await (const cue of playCues(players, framing, onStep)) {
    hasBegun ||= cue.type === 'show' && !cue.frames.every(frame => isBare(frame, framing.story))
    if (hasBegun) yield cue
  }
}
