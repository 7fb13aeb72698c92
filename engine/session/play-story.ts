import type { Outcome } from '../protocol/outcome.ts'
import { Problem } from '../protocol/problem.ts'
import type { Step } from '../protocol/story.ts'
import { openSession } from './open-session.ts'
import type { Session, SessionOptions } from './session-contract.ts'

/** The opening has no `step`. */
export type PlayedStep = { step?: Step; outcome: Outcome; session: Session }

/** Plays a story in a session of its own, which is closed when the story ends or the caller stops reading. */
export async function* playStory(options: SessionOptions): AsyncGenerator<PlayedStep> {
  const { name, file, steps = [] } = options.story
  const session = await openSession(options)
  try {
    yield { outcome: session.opening, session }
    for (const [index, step] of steps.entries()) {
      const outcome = await session.step(step).catch((error: unknown) => {
        if (!(error instanceof Problem)) throw error
        const { message, fix, exitCode, place = file === undefined ? undefined : { file } } = error
        throw new Problem(`Step ${index + 1} of "${name}" cannot be played. ${message}`, { place, fix, exitCode })
      })
      yield { step, outcome, session }
    }
  } finally {
    session.close()
  }
}
