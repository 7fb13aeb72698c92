import type { Frame } from '../protocol/frame.ts'
import type { Outcome } from '../protocol/outcome.ts'
import { Problem } from '../protocol/problem.ts'
import { connectStage } from './connect-stage.ts'
import { createDriver } from './driver.ts'
import { createRunner } from './runner.ts'
import type { Session, SessionOptions } from './session-contract.ts'
import { createSettler } from './settle.ts'
import { Stage } from './stage.ts'
import { takeOutcome } from './take-outcome.ts'

/** Starts a mod on one surface, in its story's world, and plays the story's transcript. */
export async function openSession(options: SessionOptions): Promise<Session> {
  const stage = new Stage(options)
  const settler = createSettler(stage)
  const runner = createRunner(stage, settler)
  const driver = createDriver(stage, runner)
  let queue: Promise<unknown> = Promise.resolve()
  let queued = 0
  let frame: Frame | undefined

  function enqueue(play: () => Promise<void>): Promise<Outcome> {
    const takeTurn = async (): Promise<Outcome> => {
      if (stage.isClosed) throw new Problem('The session has been closed.', { exitCode: 2 })
      await play()
      const outcome = takeOutcome(stage, frame)
      if (outcome.frame !== frame && !stage.isClosed) options.onFrame?.((frame = outcome.frame))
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
    if (queued > 0 || stage.isClosed) return
    enqueue(() => runner.start(() => undefined, 'unasked')).catch((error: unknown) => (stage.failure = { error }))
  }

  function close(): void {
    if (stage.isClosed) return
    stage.isClosed = true
    stage.runtime?.close()
    stage.world?.close()
  }

  const opening = await enqueue(async () => {
    await connectStage(stage, wake)
    const mods = { runtime: { ...stage.runtime, idle: settler.idle }, settle: settler.settle }
    await runner.play(() => stage.world.start(mods), options.story.transcript === undefined ? 'unasked' : 'replay')
  }).catch((error: unknown) => {
    close()
    throw error
  })

  return {
    opening,
    frame: () => frame ?? opening.frame,
    drive: work => enqueue(() => work(driver)),
    direct: play => enqueue(() => runner.play(() => play(stage.world), 'replay')),
    async inspect() {
      await queue
      const { world, runtime, redraws } = stage
      const state = stage.stoppedBy ? {} : await runtime.state()
      return { ...world.inspect(), state, commands: world.commands(), registrations: runtime.registrations, redraws }
    },
    close,
  }
}
