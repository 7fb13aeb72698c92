import { clamp } from '../protocol/clamp.ts'
import type { Control } from './controls.ts'

/** A control is remembered by its key, and by its place in the ring for when that key goes. */
export type ControlStop = { kind: 'control'; plugin: string; key: string; index: number }
export type Stop = ControlStop | { kind: 'tab'; id: string } | { kind: 'close' }

/** The controls that the ring stops on. A Client is one only in a pane that has the whole window. */
export const focusable = (controls: Control[], hasClients: boolean): Control[] =>
  controls.filter(
    ({ node, isHidden }) => !isHidden && node.type !== 'Markdown' && (hasClients || node.type !== 'Client'),
  )

export const stopOf = ({ plugin, key }: Control, index: number): ControlStop => ({
  kind: 'control',
  plugin,
  key,
  index,
})

/**
 * Where a stop is in a new drawing. The terminal's ring `keepsPlace` in the order, whatever is drawn there now. Elsewhere
 * it follows its key, and when that has gone, the control that took its place gets it.
 */
export function findStop(stop: ControlStop, controls: Control[], keepsPlace = false): number | undefined {
  const matches = (control?: Control): boolean => control?.plugin === stop.plugin && control.key === stop.key
  if (controls.length === 0) return undefined
  const index = keepsPlace || matches(controls[stop.index]) ? -1 : controls.findIndex(matches)
  return index >= 0 ? index : clamp(stop.index, 0, controls.length - 1)
}

function isSameStop(one: Stop, other: Stop): boolean {
  if (one.kind === 'control') return other.kind === 'control' && one.index === other.index
  return one.kind === 'tab' ? other.kind === 'tab' && one.id === other.id : other.kind === 'close'
}

/** The stop after or before this one, wrapping round. From nowhere it is the first or the last. */
export function stepRing(stops: Stop[], from: Stop | undefined, direction: 1 | -1): Stop | undefined {
  const index = from ? stops.findIndex(stop => isSameStop(stop, from)) : -1
  if (index < 0) return stops.at(direction > 0 ? 0 : -1)
  return stops.at((index + direction) % stops.length)
}
