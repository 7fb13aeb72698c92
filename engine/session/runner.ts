import { ageToasts } from './notices.ts'
import type { Settler } from './settle.ts'
import type { Stage } from './stage.ts'

/** Who set a task going. Only the `person` lets a mod open a pane at any width. */
export type Cause = 'person' | 'unasked' | 'clock' | 'replay'

/** Both resolve once everything has settled, and reject with what the task threw. */
export type Runner = {
  /** For a task that calls into the mods, and so may stay parked on the clock or a question. */
  start(task: () => unknown, cause: Cause): Promise<void>
  /** For a task of the world's, which does its own waiting and always ends. */
  play(task: () => Promise<void>, cause: Cause): Promise<void>
}

export function createRunner(stage: Stage, { settle }: Settler): Runner {
  const play: Runner['play'] = async (task, cause) => {
    if (stage.stoppedBy) return
    const seen = stage.activity.beats
    Object.assign(stage, { isAnswering: cause === 'person', isReplaying: cause === 'replay' })
    try {
      await task()
      if (stage.isReplaying) await settle()
      stage.isReplaying = false
      // A running clock ticks many times a second, and mostly no timer is due.
      if (cause === 'clock' && stage.activity.beats === seen) ageToasts(stage)
      else await settle()
    } catch (error) {
      if (!stage.stoppedBy) throw error
    } finally {
      Object.assign(stage, { isAnswering: false, isReplaying: false })
    }
    const { failure } = stage
    stage.failure = undefined
    if (failure) throw failure.error
  }
  return { play, start: (task, cause) => play(async () => stage.launch((async () => task())()), cause) }
}
