import type { Frame } from '../protocol/frame.ts'
import type { Intent } from '../protocol/intent.ts'
import type { Outcome } from '../protocol/outcome.ts'
import { Problem } from '../protocol/problem.ts'
import { type AppSurface, playsOn, type Step } from '../protocol/step.ts'
import type { Surface } from '../protocol/surface.ts'
import { openSession } from '../session/open-session.ts'
import type { Session, SessionOptions } from '../session/session-contract.ts'
import { playStep } from './play-step.ts'
import { type Action, Recorder } from './recorder.ts'

/** `signal` closes the player, and what it is playing then throws the signal's reason. */
export type PlayerOptions = SessionOptions & { signal?: AbortSignal }

/** What follows a step that cannot be played: a `Problem` that names it, the end of the play, or the next step. */
export type MissPolicy = { missed?: 'fail' | 'stop' | 'skip' }

/** `count` is how many of the steps lie behind. Those for other surfaces count too, and change nothing. */
export type Played = { step: Step; count: number; outcome: Outcome; missed?: Problem }

/** A session that takes steps, and a person's actions. */
export type Player = Session & {
  readonly surface: Surface
  /** Throws a `Problem` when the step cannot be played, such as a key that nothing has. */
  step(step: Step): Promise<Outcome>
  /** Plays each step as the one before it is read. It ends early when the player is closed. */
  play(steps: readonly Step[], policy?: MissPolicy): AsyncGenerator<Played>
  /**
   * With `isLinked`, what has a name is recorded for every surface. Play it there with `playOnOthers`. With `from`, the
   * action is on that attached surface, and belongs to this session alone.
   */
  act(intent: Intent, options?: { isLinked?: boolean; from?: AppSurface }): Promise<Action>
  /** Moves of the pointer that no mod heard are left out of `act`'s steps. A replay ends with these in their place. */
  restingSteps(): Step[]
}

/** The session as an attached surface has it. */
function seenFrom(session: Session, from: Surface): Pick<Session, 'frame' | 'drive'> {
  const frame = (): Frame => session.frame().attached?.find(({ surface }) => surface === from) ?? session.frame()
  return { frame, drive: async work => ({ ...(await session.drive(work, from)), frame: frame() }) }
}

/** Starts a mod on one surface, in its story's world. None of the story's steps has been played. */
export async function openPlayer({ signal, ...options }: PlayerOptions): Promise<Player> {
  const { story, surface } = options
  signal?.throwIfAborted()
  const session = await openSession(options)
  const recorder = new Recorder(session, story)
  const closing = new AbortController()
  const close = (): void => closing.abort()
  closing.signal.addEventListener('abort', () => session.close())
  signal?.addEventListener('abort', close, { signal: closing.signal })
  if (signal?.aborted) close()
  signal?.throwIfAborted()

  const step = (played: Step): Promise<Outcome> =>
    playsOn(played, surface)
      ? session.drive(async driver => {
          await playStep(driver, played)
          recorderOf(played.from).hear(played)
        }, played.from)
      : session.drive(async () => {})

  const recorders = new Map<Surface, Recorder>([[surface, recorder]])
  function recorderOf(from: Surface = surface): Recorder {
    if (!recorders.has(from)) recorders.set(from, new Recorder(seenFrom(session, from), story))
    return recorders.get(from)!
  }

  async function actFrom(from: AppSurface, intent: Intent): Promise<Action> {
    const { steps, ...outcome } = await recorderOf(from).act(intent, false)
    return { ...outcome, frame: session.frame(), steps: steps.map(each => ({ ...each, on: surface, from })) }
  }

  function named({ message, fix, exitCode, place }: Problem, count: number): Problem {
    const where = place ?? (story.file === undefined ? undefined : { file: story.file })
    return new Problem(`Step ${count} of "${story.name}" cannot be played. ${message}`, { place: where, fix, exitCode })
  }

  async function* play(steps: readonly Step[], { missed: policy = 'fail' }: MissPolicy = {}): AsyncGenerator<Played> {
    for (const [index, each] of steps.entries()) {
      const count = index + 1
      const result = await step(each).catch((error: unknown) => ({ error }))
      if (closing.signal.aborted) return signal?.throwIfAborted()
      if (!('error' in result)) yield { step: each, count, outcome: result }
      else if (!(result.error instanceof Problem)) throw result.error
      else if (policy === 'fail') throw named(result.error, count)
      else if (policy === 'stop') return
      else yield { step: each, count, outcome: await session.drive(async () => {}), missed: result.error }
    }
  }

  return {
    ...session,
    surface,
    step,
    play,
    act: (intent, { isLinked = false, from } = {}) =>
      from && from !== surface ? actFrom(from, intent) : recorder.act(intent, isLinked),
    restingSteps: () => recorder.restingSteps(),
    close,
  }
}

/** The opening has no `step`, and a `count` of 0. */
export type Moment = Omit<Played, 'step'> & { step?: Step; player: Player }

/** Plays a story in a player of its own, which is closed when the story ends or the caller stops reading. */
export async function* playStory({ missed, ...options }: PlayerOptions & MissPolicy): AsyncGenerator<Moment> {
  const player = await openPlayer(options)
  try {
    yield { count: 0, outcome: player.opening, player }
    for await (const played of player.play(options.story.steps ?? [], { missed })) yield { ...played, player }
  } finally {
    player.close()
  }
}
