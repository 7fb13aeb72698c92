import type { Frame } from '../../../engine/protocol/frame.ts'
import type { Surface } from '../../../engine/protocol/surface.ts'
import { fromPatch } from '../../wire/frame-patch.ts'
import type { LogLine, ToPage } from '../../wire/messages.ts'
import { EMPTY_STAGE, type State } from './store.ts'

type Received = Exclude<ToPage, { type: 'measure' | 'answer' }>

const MOST_LOG_LINES = 4000
const MOST_ALARMS = 200
const MOST_SCROLLS = 30

/** What patches are made against. It outlives the stage, which is cleared when another mod opens. */
const received = new Map<Surface, Frame>()
let nextScrollId = 0

export const alarmText = (line: LogLine): string | undefined =>
  line.type === 'fault' ? line.fault.message : line.type === 'missing-fixture' ? line.summary : undefined

function withAlarms(alarms: LogLine[], lines: LogLine[]): LogLine[] {
  const fresh = lines.filter(line => alarmText(line) !== undefined)
  if (fresh.length === 0) return alarms
  const distinct = new Map([...alarms, ...fresh].map(line => [`${line.surface} ${alarmText(line)}`, line]))
  return [...distinct.values()].slice(0, MOST_ALARMS)
}

/** How a message from the server changes the state. */
export function receive(message: Received, state: State): Partial<State> {
  switch (message.type) {
    case 'shelf':
      return { shelf: message.shelf, ...(state.shelf && state.shelf.open !== message.shelf.open && EMPTY_STAGE) }
    case 'scene':
      return {
        scene: message.scene,
        ...(message.isFresh && { log: [], alarms: [] }),
        ...(message.scene.story.name !== state.scene?.story.name && { inspections: {} }),
      }
    case 'trail':
      return { trail: message.trail }
    case 'frame': {
      const frame = fromPatch(message.patch, received.get(message.patch.surface))
      received.set(frame.surface, frame)
      return { frames: { ...state.frames, [frame.surface]: frame } }
    }
    case 'trouble':
      return { trouble: message.trouble }
    case 'missed':
      return state.missed[message.surface] === message.text
        ? {}
        : { missed: { ...state.missed, [message.surface]: message.text } }
    case 'progress':
      return { progress: { ...state.progress, [message.job]: message.share < 1 ? message.share : undefined } }
    case 'notice':
      return { notice: { text: message.text } }
    case 'log':
      return {
        log: [...state.log, ...message.lines].slice(-MOST_LOG_LINES),
        alarms: withAlarms(state.alarms, message.lines),
      }
    case 'inspection':
      return { inspections: { ...state.inspections, [message.surface]: message.inspection } }
    case 'scrolls': {
      const newest = message.records.map(record => ({ ...record, id: nextScrollId++ })).toReversed()
      return { scrolls: [...newest, ...state.scrolls].slice(0, MOST_SCROLLS) }
    }
  }
}
