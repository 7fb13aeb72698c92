import type { Frame } from '../protocol/frame.ts'
import type { Outcome } from '../protocol/outcome.ts'
import { Problem } from '../protocol/problem.ts'
import { connectSession } from './connect-session.ts'
import { createDriver } from './driver.ts'
import { notAttached, start } from './lifecycle.ts'
import { createRunner } from './runner.ts'
import type { Session, SessionOptions } from './session-contract.ts'
import { takeOutcome } from './take-outcome.ts'

/** Starts a mod on one surface, in its story's world, and plays the story's transcript. */
export async function openSession(options: SessionOptions): Promise<Session> {
  let queue: Promise<unknown> = Promise.resolve()
  let queued = 0
  let frame: Frame | undefined
  let isOpen = false
  const stage = await connectSession(options, () => isOpen && wake())
  const { mods } = stage
  const runner = createRunner(stage)

  function enqueue(play: () => Promise<void>): Promise<Outcome> {
    const takeTurn = async (): Promise<Outcome> => {
      if (mods.isClosed) throw new Problem('The session has been closed.', { exitCode: 2 })
      await play()
      const outcome = takeOutcome(stage, frame)
      if (outcome.frame !== frame && !mods.isClosed) options.onFrame?.((frame = outcome.frame))
      frame = outcome.frame
      return outcome
    }
    queued++
    const turn = queue.then(takeTurn).finally(() => queued--)
    queue = turn.catch(() => undefined)
    return turn
  }

  /** Something has happened that no intent asked for, such as a granted process ending. */
  function wake(): void {
    if (queued > 0 || mods.areGone) return
    enqueue(() => runner.start(() => undefined)).catch((error: unknown) => stage.work.fail(error))
  }

  const opening = await enqueue(() => {
    isOpen = true
    return runner.play(() => start(stage), options.story.transcript === undefined ? 'step' : 'replay')
  }).catch((error: unknown) => {
    mods.close()
    throw error
  })

  return {
    opening,
    frame: () => frame ?? opening.frame,
    drive: (work, from = stage.surface) =>
      enqueue(() => {
        const acting = from === stage.surface ? stage : stage.stages.on(from)
        if (!acting) throw notAttached(from)
        stage.stages.actOn(acting)
        return work(createDriver(acting, runner))
      }),
    direct: play => enqueue(() => runner.play(() => play(mods.world), 'replay')),
    async inspect() {
      await queue
      const { world, runtime } = mods
      const { redraws } = stage.report
      const state = mods.stoppedBy ? {} : await runtime.state()
      const registered = { commands: world.commands(), tools: world.tools(), registrations: runtime.registrations }
      return { ...world.inspect(), ...registered, state, redraws }
    },
    sleepers: () => queue.then(() => (mods.areGone ? [] : mods.runtime.sleepers())),
    untilNextTimer: () => (mods.world.clock.nextDue ?? Infinity) - mods.world.clock.now(),
    close: () => mods.close(),
  }
}
