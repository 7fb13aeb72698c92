import type { Frame } from '../../../engine/protocol/frame.ts'
import type { Step } from '../../../engine/protocol/step.ts'
import { shuffled } from '../../headless/in-lanes.ts'
import { fingerprint } from '../examine.ts'
import { staleDrawings } from '../rules/stale-drawing.ts'
import type { Playing, Route, Take } from '../take.ts'
import { lineOf, type Move, movesIn, ticksOf } from './moves.ts'

/**
 * How new a move is, newest first: none of its kind has been made; it has not; its kind has not from this state, which
 * is the set of source lines that are drawn.
 */
export const NOVELTY = { kind: 0, name: 1, state: 2, none: 3 }

export type Plan = {
  /** The most steps to play, with those that lead back to an earlier state. */
  steps: number
  /** The least novelty that is worth a move. */
  depth: number
  /** Moves made at random once nothing is new, for what only a mix of them shows. */
  randomMoves: number
  checksStale: boolean
  seed: number
  /** The moves that have been made. Walks that share it do not repeat each other. */
  made: Set<string>
  /** Called with each frame that a move leads to. */
  onFrame?(playing: Playing): void
}

/** A longer history would be slow to shrink, so the walk starts afresh. */
const LONGEST_ROUTE = 80
/** Opening a session costs about as much as this many steps. */
const RESTART = 5

/** The source lines that drew a frame. */
export const linesOf = (take: Take, frame: Frame): Set<string> =>
  new Set(take.ownSites(frame).flatMap(site => Object.keys(site.sources).map(path => lineOf(site, path))))

export const stateOf = (take: Take, frame: Frame): string => [...linesOf(take, frame)].sort().join()

const marksOf = ({ kind, name, isLong }: Move, state: string): string[] => [
  kind,
  `${kind}\n${name}`,
  isLong ? kind : `${kind}\n\n${state}`,
]

/** Goes from state to state, always by the newest move, and back to where it left one when it runs out. */
class Walk {
  readonly #take: Take
  readonly #plan: Plan
  #stepsLeft: number
  #randomLeft: number
  #turn = 0
  /** The shortest route to each move that was seen and not made. */
  readonly #left = new Map<string, { route: Route; novelty: number }>()

  constructor(take: Take, plan: Plan) {
    this.#take = take
    this.#plan = plan
    this.#stepsLeft = plan.steps
    this.#randomLeft = plan.randomMoves
  }

  async from(start: Route): Promise<void> {
    const take = this.#take
    // The steps of a route back have been examined already.
    await take.play(start, { each: take.noteAll, atEnd: playing => this.#goOn(playing) })
    for (let route; this.#stepsLeft > 0 && (route = this.#wayBack() ?? (this.#randomLeft > 0 && start));) {
      const randomLeft = this.#randomLeft
      this.#stepsLeft -= RESTART + route.steps.length - start.steps.length
      await take.play(route, { atEnd: playing => this.#goOn(playing) })
      if (route === start && this.#left.size === 0 && this.#randomLeft === randomLeft) return
    }
  }

  #wayBack(): Route | undefined {
    for (const mark of this.#left.keys()) if (this.#plan.made.has(mark)) this.#left.delete(mark)
    const [best] = [...this.#left].sort(
      ([, a], [, b]) => a.novelty - b.novelty || a.route.steps.length - b.route.steps.length,
    )
    if (best) this.#left.delete(best[0])
    return best?.[1].route
  }

  async #goOn(playing: Playing): Promise<void> {
    const limit = playing.route.steps.length + LONGEST_ROUTE
    const { registrations } = await playing.player.inspect()
    const hears = (event: string): boolean => registrations.some(({ pattern }) => pattern === event)
    await this.#checkStale(playing)
    while (this.#stepsLeft > 0 && !this.#take.hasStopped) {
      const chosen = this.#choose(playing, hears)
      if (!chosen || playing.route.steps.length >= limit) return
      for (const mark of chosen.marks) this.#plan.made.add(mark)
      await this.#make(playing, chosen.move.runs(chosen.novelty === NOVELTY.kind))
    }
  }

  #choose({ player, watch, route }: Playing, hears: (event: string) => boolean) {
    const { made, depth, seed } = this.#plan
    const frame = player.frame()
    const state = stateOf(this.#take, frame)
    const situation = {
      frame,
      story: this.#take.story,
      sites: this.#take.ownSites(frame),
      waits: [...watch.waits],
      hears,
    }
    const choices = shuffled(movesIn(situation), seed + this.#turn++).map(move => {
      const marks = marksOf(move, state)
      const first = marks.findIndex(mark => !made.has(mark))
      return { move, marks, novelty: first < 0 ? NOVELTY.none : first }
    })
    const worthwhile = choices.filter(({ novelty }) => novelty <= depth).sort((a, b) => a.novelty - b.novelty)
    for (const { marks, novelty } of worthwhile) {
      const mark = marks[novelty] as string
      if ((this.#left.get(mark)?.route.steps.length ?? Infinity) > route.steps.length)
        this.#left.set(mark, { route, novelty })
    }
    if (worthwhile[0]) return worthwhile[0]
    const isAllDone = [...this.#left.keys()].every(mark => made.has(mark))
    const random = isAllDone && this.#randomLeft > 0 ? choices.find(({ move }) => !move.isLong) : undefined
    if (random) this.#randomLeft--
    return random
  }

  async #make(playing: Playing, runs: Step[][]): Promise<void> {
    const { watch } = playing
    const earlier = new Set([...watch.waits].map(({ ms }) => ms))
    for (const run of runs) {
      const visited = new Set([this.#lookOf(playing)])
      for (const step of run) {
        if (!(await this.#play(playing, step)) || visited.size === visited.add(this.#lookOf(playing)).size) break
      }
    }
    // What the move has put off is part of it.
    const waits = [...watch.waits]
    const putOff = waits.find(({ ms }) => !earlier.has(ms))
    if (putOff) await this.#play(playing, { advance: Math.min(Math.ceil(putOff.due - watch.now), ticksOf(waits, 20)) })
    await this.#checkStale(playing)
  }

  #lookOf({ player }: Playing): string {
    const sites = this.#take.ownSites(player.frame())
    return sites.map(site => [site.tree && fingerprint(site.tree, site), site.view.offset, site.view.ring]).join()
  }

  async #play(playing: Playing, step: Step): Promise<boolean> {
    this.#stepsLeft--
    const outcome = await this.#take.step(playing, step)
    if (!outcome) return false
    playing.route = { ...playing.route, steps: [...playing.route.steps, step] }
    await this.#take.noteAll(outcome, playing)
    this.#plan.onFrame?.(playing)
    return true
  }

  async #checkStale(playing: Playing): Promise<void> {
    if (!this.#plan.checksStale) return
    for (const sighting of await staleDrawings(this.#take, playing)) this.#take.note(sighting)
  }
}

export const walk = (take: Take, start: Route, plan: Plan): Promise<void> => new Walk(take, plan).from(start)
