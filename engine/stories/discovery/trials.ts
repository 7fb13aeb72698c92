import { isDeepStrictEqual } from 'node:util'
import { type LoadedStory, SAMPLE_TRANSCRIPT, type Story } from '../../protocol/story.ts'
import type { Surface } from '../../protocol/surface.ts'
import { dependenciesOf } from './guesses.ts'
import { inCells, type Rehearsal, rehearse, type StorySource, type Trial } from './trial.ts'

/** A story to try. Unless it says otherwise, it starts with the sample conversation. */
export type Attempt = Story & { name: string }

export const ON_START: Attempt = { name: 'on start', transcript: undefined }

/** What decides how a session starts. */
const openingOf = ({ transcript, options, world, steps }: LoadedStory, surface: Surface): unknown => [
  [surface, transcript, options, world],
  steps?.some(step => 'turn' in step) ?? false,
]

/** Tries stories on one mod, and remembers what came of each. */
export class Trials {
  /** The plain conversation comes first. */
  readonly tried: Trial[] = []
  readonly source: StorySource
  readonly surface: Surface
  #open: { rehearsal: Rehearsal; latest: Trial } | undefined

  constructor(source: StorySource, surface: Surface) {
    this.source = source
    this.surface = surface
  }

  /** A mod that had to be stopped would have to be again, at seconds each time. */
  get isStopped(): boolean {
    return this.tried.some(({ faults }) => faults.some(({ kind }) => kind === 'stopped'))
  }

  async try(attempt: Attempt, surface = this.surface): Promise<Trial> {
    const neighbours = dependenciesOf(this.source.mod).flatMap(({ folder }) => folder ?? [])
    const whole = {
      transcript: SAMPLE_TRANSCRIPT,
      ...(neighbours.length > 0 && { with: neighbours }),
      ...attempt,
      origin: 'found',
    }
    const story = Object.fromEntries(Object.entries(whole).filter(([, value]) => value !== undefined)) as LoadedStory
    const known = this.tried.find(trial => trial.surface === surface && isDeepStrictEqual(trial.story, story))
    if (known) return known
    const rehearsal = await this.#rehearsalFor(story, surface)
    const latest = await rehearsal.play(story)
    this.#open = { rehearsal, latest }
    this.tried.push(latest)
    return latest
  }

  /** Playing the conversation is most of a trial's cost, so a story that goes on from the last is played in its session. */
  async #rehearsalFor(story: LoadedStory, surface: Surface): Promise<Rehearsal> {
    const { rehearsal, latest } = this.#open ?? {}
    const played = latest?.story.steps ?? []
    const goesOn =
      latest &&
      isDeepStrictEqual(openingOf(latest.story, latest.surface), openingOf(story, surface)) &&
      isDeepStrictEqual(played, story.steps?.slice(0, played.length) ?? [])
    if (rehearsal && goesOn) return rehearsal
    this.close()
    return rehearse(inCells(this.source), story, surface)
  }

  close(): void {
    this.#open?.rehearsal.close()
    this.#open = undefined
  }
}
