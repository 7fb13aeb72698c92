import type { Frame } from '../../../engine/protocol/frame.ts'
import { isSameDrawing } from '../../../engine/protocol/same-drawing.ts'
import { withoutSensitive } from '../../../engine/protocol/sensitive-options.ts'
import type { Surface } from '../../../engine/protocol/surface.ts'
import { fromPatch } from '../../wire/frame-patch.ts'
import type { LogLine, Scene, ToPage } from '../../wire/messages.ts'
import type { Setup } from '../../wire/setup.ts'
import { fromTimelinePatch } from '../../wire/timeline.ts'
import { withoutBlanks } from './address.ts'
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

/** The setup names what the server chose, so that the timeline never comes back on another story. It holds no secret. */
function settled({ setup, index }: State, { story, userConfig }: Scene): Setup {
  const options = withoutSensitive(userConfig, setup.options)
  const named = withoutBlanks({
    ...setup,
    mod: index?.mods.length === 1 ? undefined : index?.open,
    story: story.name,
    options: Object.keys(options).length > 0 ? options : undefined,
  })
  return isSameDrawing(named, setup) ? setup : named
}

/** How a message from the server changes the state. */
export function receive(message: Received, state: State): Partial<State> {
  switch (message.type) {
    case 'index':
      return { index: message.index, ...(state.index && state.index.open !== message.index.open && EMPTY_STAGE) }
    case 'saved':
      return { edition: state.edition + 1 }
    case 'scene': {
      if (message.visit !== state.visit) return {}
      const { scene } = message
      const isAnother = scene.story.name !== state.scene?.story.name
      const setup = settled(state, scene)
      return { scene, setup, isStarting: true, log: [], alarms: [], ...(isAnother && { inspections: {} }) }
    }
    case 'started':
      return { isStarting: false, ...(message.hasLoaded && { trouble: undefined }) }
    case 'timeline':
      return message.visit === state.visit ? { timeline: fromTimelinePatch(message.patch, state.timeline) } : {}
    case 'frame': {
      const frame = fromPatch(message.patch, received.get(message.patch.surface))
      received.set(frame.surface, frame)
      return { frames: { ...state.frames, [frame.surface]: frame } }
    }
    case 'trouble':
      return { trouble: message.trouble, isStarting: false }
    case 'difference':
      return { differences: { ...state.differences, [message.surface]: message.text } }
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
