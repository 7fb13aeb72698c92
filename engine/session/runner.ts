import { Problem } from '../protocol/problem.ts'
import { settle } from './lifecycle.ts'
import { ageToasts } from './notices.ts'
import type { Shared } from './stage.ts'
import type { Cause } from './state/work.ts'

/** Both resolve once everything has settled, and reject with what the task threw. */
export type Runner = {
  /** For a task that calls into the mods, and so may stay parked on the clock or a question. */
  start(task: () => unknown): Promise<void>
  /** For a task of the world's, which does its own waiting and always ends. */
  play(task: () => Promise<void>, cause?: Cause): Promise<void>
}

export function createRunner(shared: Shared): Runner {
  const { mods, work } = shared
  const finish = (): Promise<void> => settle(shared, mods.world.playWaiting)
  const play: Runner['play'] = async (task, cause = 'step') => {
    if (mods.stoppedBy || (mods.world.hasEnded() && cause === 'clock')) return
    if (mods.world.hasEnded()) throw new Problem('The session has ended.', { fix: 'Put this step before the exit.' })
    const { stirs } = work
    try {
      await work.because(cause, async () => {
        await task()
        // A running clock ticks many times a second, and mostly no timer is due.
        if (cause === 'clock' && work.stirs === stirs) ageToasts(shared)
        else await work.because(cause === 'clock' ? 'step' : cause, finish)
      })
      if (cause === 'replay') await finish()
      work.throwFailure()
    } catch (error) {
      if (!mods.areGone) throw error
    }
  }
  return { play, start: task => play(async () => work.launch((async () => task())())) }
}
