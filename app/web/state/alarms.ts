// An alarm is a fault or a call with no fixture.
import { formatPlace } from '../../../engine/protocol/problem.ts'
import type { LogLine } from '../../wire/messages.ts'
import type { State } from './store.ts'

/** The same for one alarm on each surface, and nothing for any other line. */
export function alarmKey(line: LogLine): string | undefined {
  if (line.type === 'missing-fixture') return `${line.event} ${line.summary}`
  if (line.type !== 'fault') return undefined
  const { message, place } = line.fault
  return `${message} ${place ? formatPlace(place) : ''}`
}

/** Whether it is a drawing's fault that no site shows any more. */
export function isPast(line: LogLine, frames: State['frames']): boolean {
  if (line.type !== 'fault') return false
  const { kind, event, component, plugin } = line.fault
  if (event !== 'ui.render' || (kind !== 'refused' && kind !== 'hook-failed')) return false
  const sites = frames[line.surface]?.sites.filter(site => site.component === component) ?? []
  // A site that another mod has drawn in this one's place has no fault to show.
  return sites.every(({ fault, plugins }) =>
    fault ? alarmKey({ ...line, fault }) !== alarmKey(line) : plugins.length === 0 || plugins.includes(plugin),
  )
}
