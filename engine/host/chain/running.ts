import { AsyncLocalStorage } from 'node:async_hooks'
import type { Dispatch, Hook, OpenDrawing, Running } from './chain-types.ts'

/** Follows a hook through its awaits, so that a `$` call knows whose it is. */
export const running = new AsyncLocalStorage<Running | undefined>()

/** A hook, the hook whose `$` call led to it, and so on outwards. */
function lineage(innermost: Running | undefined): Running[] {
  const line: Running[] = []
  for (let one = innermost; one; one = one.dispatch.caller) line.push(one)
  return line
}

/** A hook never hears what it raised itself, however indirectly. */
export function isRaisedBy(dispatch: Dispatch, hook: Hook): boolean {
  for (let one = dispatch.caller; one; one = one.dispatch.caller) if (one.hook === hook) return true
  return false
}

/** False in a press, in a timer, and in what a hook leaves running once it has answered. */
export const isInHook = (): boolean => running.getStore()?.dispatch.isSettled === false

/** The dispatches that are still waiting on the running code. */
export const openDispatches = (): Dispatch[] =>
  lineage(running.getStore())
    .map(({ dispatch }) => dispatch)
    .filter(({ isSettled }) => !isSettled)

/** The site that the running code helps to draw, if any. */
export const openDrawing = (): OpenDrawing | undefined => openDispatches().find(({ drawing }) => drawing)?.drawing
