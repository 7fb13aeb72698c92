import { eventRow } from '../catalog/events.ts'
import type { Fields } from '../protocol/fields.ts'
import { Abort } from './chain/abort.ts'
import type { Bottom, DispatchOptions } from './chain/chain-types.ts'
import type { Engine } from './engine.ts'
import { Overdue } from './hooks-error.ts'
import type { StartTimer } from './host-contract.ts'

const FIX = 'Claude Code goes on without it by then, and its $ calls count. Answer first, and do slow work elsewhere.'

/** Raises an event whose hooks share one short time, and goes on without them when that is up. */
export function raiseCutShort(
  engine: Engine,
  startTimer: StartTimer,
  [event, input, options]: [string, Fields, DispatchOptions],
): Promise<unknown> {
  const { budgetMs = 0, canBeTaken } = eventRow(event)
  const abort = new Abort()
  let isOver = false
  return new Promise((resolve, reject) => {
    const bottom: Bottom = (final, leg) => {
      if (canBeTaken) cancel()
      if (canBeTaken && isOver) return {}
      isOver = true
      return options.bottom?.(final, leg) ?? engine.answer({ event, input: final, origin: undefined, leg })
    }
    const cut = (): void => {
      const late = [...engine.budgets.open.values()].findLast(hook => hook.event === event && !hook.isAborted())
      late?.blame(new Overdue(`it had not answered after ${budgetMs} ms`, FIX))
      resolve(isOver ? {} : bottom(input, { abort: new Abort(), trace: [] }))
      abort.abort()
    }
    const cancel = startTimer(budgetMs, cut, 'deadline')
    const onKeyTaken = (): void => {
      cancel()
      isOver = true
    }
    void engine
      .raise(event, input, { ...options, abort, bottom, ...(canBeTaken && { onKeyTaken }) })
      .then(resolve, reject)
      .finally(cancel)
  })
}
