import { setImmediate as nextTurn } from 'node:timers/promises'
import type { Intent } from '../protocol/intent.ts'
import type { Outcome } from '../protocol/outcome.ts'
import { Problem } from '../protocol/problem.ts'
import type { Step } from '../protocol/story.ts'
import { composeFrame } from './compose-frame.ts'
import { connectStage } from './connect-stage.ts'
import { waitingReason } from './panes.ts'
import { playIntent, playStep, type Run } from './play-step.ts'
import type { Session, SessionOptions } from './session-contract.ts'
import { createSettle } from './settle.ts'
import { Stage } from './stage.ts'
import { stepsOf } from './steps-of.ts'

function createRun(stage: Stage, settle: () => Promise<void>): Run {
  return async (task, { isPersons }) => {
    if (stage.stoppedBy) return
    let isDone = false
    stage.isAnswering = isPersons
    stage.launch((async () => task())().finally(() => (isDone = true)))
    try {
      // The world settles between its events and then goes on. A task that stays still after that is parked.
      for (let seen = -1; seen !== stage.activity.beats && !stage.isClosed;) {
        await settle()
        seen = stage.activity.beats
        await nextTurn()
        if (isDone && seen === stage.activity.beats) break
      }
      if (stage.isReplaying) {
        stage.isReplaying = false
        await settle()
      }
    } finally {
      stage.isAnswering = stage.isReplaying = false
    }
    const { failure } = stage
    stage.failure = undefined
    if (failure) throw failure.error
  }
}

function takeOutcome(stage: Stage, steps: Step[]): Outcome {
  const { events, faults, silence } = stage
  Object.assign(stage, { events: [], faults: [], silence: undefined })
  const frame = composeFrame(stage)
  for (const { isPlaced, args } of stage.panes) {
    if (!isPlaced) frame.remarks.push(`A pane is open but not drawn: ${waitingReason(stage, args.id)}.`)
  }
  if (stage.stoppedBy)
    for (const site of frame.sites) if (site.plugins.length > 0 || !site.tree) site.fault ??= stage.stoppedBy
  return { frame, events, faults, ...(silence !== undefined && events.length === 0 && { silence }), steps }
}

/** Starts a mod on one surface, in its story's world, and plays the story's transcript. */
export async function openSession(options: SessionOptions): Promise<Session> {
  const stage = new Stage(options)
  const settle = createSettle(stage)
  const run = createRun(stage, settle)
  let queue: Promise<unknown> = Promise.resolve()
  let queued = 0
  let latest: Outcome

  const enqueue = (play: () => Promise<Step[]>): Promise<Outcome> => {
    queued++
    const turn = queue.then(async () => {
      try {
        if (stage.isClosed) throw new Problem('The session has been closed.', { exitCode: 2 })
        latest = takeOutcome(stage, await play())
        if (!stage.isClosed) options.onFrame?.(latest.frame)
        return latest
      } finally {
        queued--
      }
    })
    queue = turn.catch(() => undefined)
    return turn
  }
  const close = (): void => {
    if (stage.isClosed) return
    stage.isClosed = true
    stage.runtime?.close()
    stage.world?.close()
  }
  /** Something happened that no intent asked for, such as a granted process ending. */
  const wake = (): void => {
    if (queued > 0 || stage.isClosed) return
    const catchUp = async (): Promise<Step[]> => (await run(() => undefined, { isPersons: false }), [])
    enqueue(catchUp).catch((error: unknown) => (stage.failure = { error }))
  }
  const settleForWorld = (): Promise<void> => {
    stage.isReplaying = queued > 0
    return settle()
  }

  const opening = await enqueue(async () => {
    await connectStage(stage, wake)
    await run(() => stage.world.start({ runtime: stage.runtime, settle: settleForWorld }), { isPersons: false })
    return []
  }).catch((error: unknown) => {
    close()
    throw error
  })

  return {
    opening,
    frame: () => latest.frame,
    act: (intent: Intent) =>
      enqueue(async () => {
        const steps = stepsOf(stage, intent)
        await playIntent(stage, intent, run)
        return steps
      }),
    step: (step: Step) => enqueue(async () => (await playStep(stage, step, run), [step])),
    async inspect() {
      await queue
      const { world, runtime, redraws } = stage
      const state = stage.stoppedBy ? {} : await runtime.state()
      return { ...world.inspect(), state, commands: world.commands(), registrations: runtime.registrations, redraws }
    },
    close,
  }
}
