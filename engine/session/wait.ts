import { setImmediate as nextTurn } from 'node:timers/promises'
import { BUDGET } from '../host/limits.ts'
import type { Next } from '../world/world-contract.ts'
import { DrawingRound } from './drawing-round.ts'
import type { Shared } from './stage.ts'
import { raiseFault } from './transcript-rows.ts'

const MOST_ROUNDS = 2000
const FRAME_MS = 33
/** Each piece of granted work is waited for up to its own timeout. No other is begun on after this long. */
const REAL_WORK_MS = 60_000

const UNENDING = {
  calls: {
    reason: 'its calls never come to rest',
    fix: 'Look for a loop of $ calls, and put a $.clock.sleep in it.',
  },
  drawing: (component: string) => ({
    reason: `its drawing of ${component} has not ended after ${BUDGET.hookMs / 1000} s of the story’s clock`,
    fix: 'Do slow work outside ui.render, and invalidate when it is done: each invalidation starts a drawing afresh.',
  }),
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

/** While timers come faster than this, the drawings between them are left out, as Claude Code throttles them. */
function isThrottled({ work, mods }: Shared): boolean {
  const { nextDue = Infinity } = mods.world.clock
  return work.cause === 'clock' && nextDue < work.drawnAt + FRAME_MS
}

/** Fires the next timer if a drawing sleeps, or a hook waits on a promise of its own. Says whether it did. */
function wakeHooks(shared: Shared, since: number): boolean {
  const { mods, stages, notices } = shared
  const { clock } = mods.world
  if (notices.question) return false
  if (clock.hasDeadline) return clock.fireNext(Infinity)
  for (const { drawing, request } of stages.all.flatMap(({ sites }) => sites.shown)) {
    const due = drawing && !drawing.isGivenUp ? clock.firstAwaited(drawing.mark) : undefined
    if (!drawing || due === undefined) continue
    if (due <= since + BUDGET.hookMs) return clock.fireNext(due)
    drawing.isGivenUp = true
    giveUp(shared, UNENDING.drawing(request.component))
  }
  return false
}

/** With `holdsClock`, a drawing that waits is left waiting. */
export type WaitOptions = { draws: boolean; next?: Next; holdsClock?: boolean }

/**
 * The session's one wait: until nothing more will happen by itself. A hook may stay parked on the story's clock or on a
 * question for ever, so no call into the mods is awaited. What counts is that their process has nothing left to do.
 */
export async function wait(shared: Shared, { draws, next, holdsClock }: WaitOptions): Promise<void> {
  const { mods, work } = shared
  let drawing = new DrawingRound(shared)
  let realMs = 0
  let wakingSince: number | undefined
  const mayDraw = (): boolean => work.isDrawingAwaited || (draws && !isThrottled(shared))
  const goOn = async (): Promise<boolean> =>
    (await next?.()) || (draws && !holdsClock && wakeHooks(shared, (wakingSince ??= mods.world.clock.now())))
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
    } else if (!(mayDraw() && (await drawing.draw()))) {
      if (!(await goOn())) return
      ;[round, realMs, drawing] = [0, 0, new DrawingRound(shared)]
    }
  }
  giveUp(shared, UNENDING.calls)
}
