import { isSameDrawing } from '../../../engine/protocol/same-drawing.ts'
import { withoutSensitive } from '../../../engine/protocol/sensitive-options.ts'
import type { Surface } from '../../../engine/protocol/surface.ts'
import { fromPatch, type PaintedFrame } from '../../wire/frame-patch.ts'
import { newestOfEachKind } from '../../wire/log-lines.ts'
import type { LogLine, Scene, ToPage } from '../../wire/messages.ts'
import type { Setup } from '../../wire/setup.ts'
import { fromTimelinePatch } from '../../wire/timeline.ts'
import { alarmKey } from './alarms.ts'
import { withoutBlanks } from './address.ts'
import { EMPTY_STAGE, type State } from './store.ts'

type Received = Exclude<ToPage, { type: 'measure' | 'paint' | 'answer' }>

const MOST_ALARMS = 200
const MOST_SCROLLS = 30

/** What patches are made against. It outlives the stage, which is cleared when another mod opens. */
const received = new Map<Surface, PaintedFrame>()

function withAlarms(alarms: LogLine[], lines: LogLine[]): LogLine[] {
  const fresh = lines.filter(line => alarmKey(line) !== undefined)
  if (fresh.length === 0) return alarms
  const distinct = new Map([...alarms, ...fresh].map(line => [`${line.surface} ${alarmKey(line)}`, line]))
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

/** A theme is judged by its whole window. A story that leaves the terminal out gives desktop all the room. */
function themeView({ view, scene, active }: State): Partial<State> {
  const surface = view.surface ?? (scene?.story.surfaces?.includes('terminal') === false ? 'desktop' : undefined)
  return { hasShownTheme: true, view: { ...view, isWindow: true, surface }, active: surface ?? active }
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
      // A world tells of each missing fixture only once.
      const alarms = message.isInPlace ? state.alarms.filter(({ type }) => type === 'missing-fixture') : []
      return { scene, setup, isStarting: true, log: [], alarms, scrolls: [], ...(isAnother && { inspections: {} }) }
    }
    case 'started':
      return { isStarting: false, ...(message.hasLoaded && { trouble: undefined }) }
    case 'timeline':
      return message.visit === state.visit ? { timeline: fromTimelinePatch(message.patch, state.timeline) } : {}
    case 'frame': {
      const frame = fromPatch(message.patch, received.get(message.patch.surface))
      received.set(frame.surface, frame)
      const opensTheme = frame.modTheme !== undefined && !state.hasShownTheme
      return {
        frames: { ...state.frames, [frame.surface]: frame },
        ...(opensTheme && themeView(state)),
      }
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
        log: newestOfEachKind([...state.log, ...message.lines]),
        alarms: withAlarms(state.alarms, message.lines),
      }
    case 'inspection':
      return { inspections: { ...state.inspections, [message.surface]: message.inspection } }
    case 'scrolls': {
      const records = new Map([...state.scrolls, ...message.records].map(record => [record.id, record]))
      return { scrolls: [...records.values()].sort((a, b) => b.id - a.id).slice(0, MOST_SCROLLS) }
    }
  }
}
