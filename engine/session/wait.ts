import { setImmediate as nextTurn } from 'node:timers/promises'
import type { Next } from '../world/world-contract.ts'
import { DrawingRound } from './drawing-round.ts'
import type { Shared } from './stage.ts'
import { raiseFault } from './transcript-rows.ts'

const MOST_ROUNDS = 2000
/** Each piece of granted work is waited for up to its own timeout. No other is begun on after this long. */
const REAL_WORK_MS = 60_000

const UNENDING = {
  calls: {
    reason: 'its calls never come to rest',
    fix: 'Look for a loop of $ calls, and put a $.clock.sleep in it.',
  },
  realWork: {
    reason: `it is still starting granted processes or requests after ${REAL_WORK_MS / 1000} s`,
    fix: 'Pace a loop that polls with $.clock, or answer these calls from the story’s world.',
  },
}

function giveUp(shared: Shared, { reason, fix }: { reason: string; fix: string }): void {
  const plugin = shared.options.mod.name
  const message = `${plugin}: modstage gave up waiting: ${reason}`
  raiseFault(shared, { kind: 'gave-up', plugin, event: '', message, reason, fix })
}

/**
 * The session's one wait: until nothing more will happen by itself. A hook may stay parked on the story's clock or on a
 * question for ever, so no call into the mods is awaited. What counts is that their process has nothing left to do.
 */
export async function wait(shared: Shared, { draws, next }: { draws: boolean; next?: Next }): Promise<void> {
  const { mods, work } = shared
  let drawing = new DrawingRound(shared)
  let realMs = 0
  for (let round = 0; round < MOST_ROUNDS; round++) {
    await nextTurn()
    if (mods.areGone) return
    const realWork = work.waitsForRealWork ? mods.world.pending() : []
    if (!mods.runtime.isIdle) await mods.runtime.idle()
    else if (work.measuring.length > 0) await Promise.allSettled(work.measuring)
    else if (realWork.length > 0 && realMs > REAL_WORK_MS) {
      giveUp(shared, UNENDING.realWork)
      work.leaveRealWork()
    } else if (realWork.length > 0) {
      const since = performance.now()
      await Promise.allSettled(realWork)
      realMs += performance.now() - since
    } else if (!((draws || work.isDrawingAwaited) && (await drawing.draw()))) {
      if (!(await next?.())) return
      ;[round, realMs, drawing] = [0, 0, new DrawingRound(shared)]
    }
  }
  giveUp(shared, UNENDING.calls)
}
