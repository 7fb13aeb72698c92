// An alarm is a fault or a call with no fixture.
import { pngSides } from '../../../engine/catalog/png-header.ts'
import type { Fault } from '../../../engine/protocol/fault.ts'
import type { SiteFrame } from '../../../engine/protocol/frame.ts'
import { LIMITS } from '../../../engine/protocol/limits.ts'
import { nodeAt } from '../../../engine/protocol/node-path.ts'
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

/** A refused Shader and a huge Image give way to a stand-in, and the site around them has no fault. */
function hasStandIn({ tree, playback }: SiteFrame, { path }: Fault): boolean {
  const node = tree && path !== undefined ? nodeAt(tree, path) : undefined
  if (typeof node !== 'object') return false
  if (node.type === 'Shader') return playback?.stillBecause === 'refused'
  const png = node.type === 'Image' && 'png' in node.props.source && node.props.source.png
  return !!png && Math.max(...pngSides(png)) > LIMITS.imageSide
}

/** Whether it is a drawing's fault that no site shows any more. */
export function isPast(line: LogLine, frames: State['frames']): boolean {
  if (line.type !== 'fault') return false
  const { kind, event, component, plugin } = line.fault
  if (event !== 'ui.render' || (kind !== 'refused' && kind !== 'hook-failed')) return false
  const sites = frames[line.surface]?.sites.filter(site => site.component === component) ?? []
  if (sites.some(site => hasStandIn(site, line.fault))) return false
  // A site that another mod has drawn in this one's place has no fault to show.
  return sites.every(({ fault, plugins }) =>
    fault ? alarmKey({ ...line, fault }) !== alarmKey(line) : plugins.length === 0 || plugins.includes(plugin),
  )
}
