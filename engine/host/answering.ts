import { eventRow } from '../catalog/events.ts'
import type { Plugin } from './chain/chain-types.ts'
import { running } from './chain/running.ts'
import type { Engine } from './engine.ts'

/**
 * Whether the call that has just reached the floor answers the person: it was made by a hook on their own act, or by a
 * control's handler, that has yet to end. A hook that such a call leads to is not one.
 */
export function isAnswering(engine: Engine, event: string, origin: Plugin): boolean {
  let caller = running.getStore()
  // The hooks that passed the call on did not make it.
  while (caller?.dispatch.origin && caller.dispatch.event === event) caller = caller.dispatch.caller
  if (!caller) return engine.drawings.controls.isAnswering(origin)
  const { budget, dispatch } = caller
  if (engine.budgets.open.get(budget)?.isAborted() !== false) return false
  if (dispatch.event === 'ui.key' && dispatch.reachedFloor) return false
  return eventRow(dispatch.event).isPersons?.(dispatch.input) ?? false
}
