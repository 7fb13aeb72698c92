import type { Frame } from '../../../engine/protocol/frame.ts'
import type { Step } from '../../../engine/protocol/step.ts'
import type { Surface } from '../../../engine/protocol/surface.ts'
import { sweepHeights, sweepWidths } from '../sweep.ts'
import type { Playing, Route, Take } from '../take.ts'
import type { OutsideCall } from '../watch.ts'
import { failuresOf } from './failures.ts'
import { linesOf, NOVELTY, type Plan, stateOf, walk } from './walk.ts'

type Effort = Pick<Plan, 'steps' | 'depth' | 'randomMoves' | 'checksStale'>

/**
 * A mod's logic is the same on every surface, so a story is explored in depth on its first one. On the others a short
 * walk looks for what only their drawings get wrong. After an upset, each kind of move is made once more.
 */
const EFFORT = {
  deep: { steps: 600, depth: NOVELTY.state, randomMoves: 20, checksStale: true },
  short: { steps: 40, depth: NOVELTY.name, randomMoves: 0, checksStale: false },
  upset: { steps: 25, depth: NOVELTY.kind, randomMoves: 0, checksStale: false },
} satisfies Record<string, Effort>
/** For each story. */
const MOST = { sweeps: { deep: 10, short: 3 }, failingCalls: 12 }

/** What happens to a session in real life, whatever the mod offers. */
function upsetsOf({ surface, tabs }: Frame): Step[][] {
  const other: Surface = surface === 'mobile' ? 'desktop' : 'mobile'
  const closings = tabs.map(({ id }): Step => ({ closePane: id }))
  return [[{ command: 'clear' }], [{ reload: true }], [{ attach: other }], ...(closings.length > 0 ? [closings] : [])]
}

/** Explores the stories of one mod, and remembers enough that each adds only what the others have not covered. */
export class Explorer {
  readonly #seed: number
  /** By surface: the moves that have been made, and the source lines that a sweep has seen drawn. */
  readonly #known = new Map<Surface, { made: Set<string>; swept: Set<string> }>()
  /** The upsets and failures that have been tried, each with the state that it was tried in. */
  readonly #tried = new Set<string>()

  constructor(seed: number) {
    this.#seed = seed
  }

  #knownOn(surface: Surface) {
    const known = this.#known.get(surface) ?? { made: new Set<string>(), swept: new Set<string>() }
    this.#known.set(surface, known)
    return known
  }

  #isNew = (trial: string): boolean => this.#tried.size < this.#tried.add(trial).size

  /** A story's own end has been swept, so exploring need not sweep those lines again. */
  noteSwept(take: Take, end: Frame): void {
    for (const line of linesOf(take, end)) this.#knownOn(take.surface).swept.add(line)
  }

  /** Walks on from the story's end. Gives the routes on which the mod first made each of its calls. */
  async explore(take: Take, end: Frame, isDeep: boolean): Promise<Map<OutsideCall, Route>> {
    const { made, swept } = this.#knownOn(take.surface)
    const start: Route = { ...take.route, isExplored: true }
    const unswept: Route[] = []
    const calls = new Map<OutsideCall, Route>()
    const onFrame = ({ player, watch, route }: Playing): void => {
      for (const call of watch.calls.splice(0)) calls.set(call, route)
      const known = swept.size
      if (unswept.length < MOST.sweeps[isDeep ? 'deep' : 'short']) this.noteSwept(take, player.frame())
      if (swept.size > known) unswept.push(route)
    }
    if (isDeep) {
      await take.play(start, { atEnd: async playing => (onFrame(playing), sweepHeights(take, playing)) })
    }
    await walk(take, start, { ...EFFORT[isDeep ? 'deep' : 'short'], seed: this.#seed, made, onFrame })
    for (const route of unswept) await take.play(route, { atEnd: playing => sweepWidths(take, playing) })
    if (!isDeep) return new Map()

    for (const upset of upsetsOf(end)) {
      if (!this.#isNew(JSON.stringify([upset, stateOf(take, end)]))) continue
      const route = { ...start, steps: [...start.steps, ...upset] }
      await walk(take, route, { ...EFFORT.upset, seed: this.#seed, made: new Set() })
    }
    return calls
  }

  /** Plays each route again with its call failing in each way. Call it once the faults of a sound world are known. */
  async failCalls(take: Take, end: Frame, calls: Map<OutsideCall, Route>): Promise<void> {
    const { made } = this.#knownOn(take.surface)
    let left = MOST.failingCalls
    for (const [call, route] of calls) {
      const { id, failures } = failuresOf(call)
      if (left === 0 || !this.#isNew(`${id}\n${stateOf(take, end)}`)) continue
      left--
      for (const { words, world } of failures) {
        await walk(take, { ...route, settings: { world }, failure: words }, { ...EFFORT.upset, seed: this.#seed, made })
      }
    }
  }
}
