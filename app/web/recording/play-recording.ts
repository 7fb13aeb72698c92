// Stands in for the server: it answers what the page sends from recorded frames.
import type { Frame } from '../../../engine/protocol/frame.ts'
import type { Intent } from '../../../engine/protocol/intent.ts'
import { type Surface, SURFACES } from '../../../engine/protocol/surface.ts'
import type { ToServer } from '../../wire/messages.ts'
import type { RecordedFrame, Recording } from '../../wire/recording.ts'
import { shownFrame } from '../../wire/shown-frame.ts'
import { EMPTY_TIMELINE } from '../../wire/timeline.ts'
import { notify } from '../state/actions.ts'
import { sendThrough } from '../state/connection.ts'
import { getState, setState } from '../state/store.ts'
import { hovered, scrolled } from './look-around.ts'

const NOT_RUNNING = 'This is a recording, and the mod is not running. The slider shows what it did at each step.'

/** Shows the story and the theme that the page's setup names, after this many steps or at its end. */
function show({ mods }: Recording, position: number | undefined): void {
  const { setup } = getState()
  const mod = mods.find(({ name }) => name === setup.mod) ?? mods[0]
  const story = mod?.stories.find(({ name }) => name === setup.story) ?? mod?.stories[0]
  if (!mod || !story) return
  const { takes, steps, ownTheme, ...label } = story
  const theme = setup.theme ?? ownTheme
  const recorded = (surface: Surface): RecordedFrame | undefined =>
    takes[theme][surface][position ?? steps.length] ?? takes[theme][surface].at(-1)
  setState({
    index: { mods: mods.map(({ name, stories }) => ({ id: name, stories })), open: mod.name, allow: [] },
    scene: { mod: mod.name, root: mod.name, story: label, steps, theme, ownTheme, userConfig: {}, hasTurns: false },
    timeline: { ...EMPTY_TIMELINE, position },
    frames: Object.fromEntries(SURFACES.map(surface => [surface, shownFrame(each => recorded(each)?.frame, surface)])),
    differences: Object.fromEntries(SURFACES.map(surface => [surface, recorded(surface)?.warning])),
  })
}

/** The frame that an intent leads to, unless only the mod could tell. */
function frameAfter(frame: Frame, intent: Intent): Frame | undefined {
  switch (intent.type) {
    case 'wheel':
      return scrolled(frame, intent.by, intent.at)
    case 'pointer-leave':
      return hovered(frame, undefined)
    case 'pointer': {
      const isClick = intent.action === 'up' && getSelection()?.isCollapsed
      return isClick ? undefined : intent.action === 'move' ? hovered(frame, intent.at) : frame
    }
    case 'focus':
    case 'blur':
    case 'threw':
    case 'unheard-scroll':
      return frame
    default:
      return undefined
  }
}

function act(surface: Surface, intent: Intent): void {
  const { frames, notice } = getState()
  const frame = frames[surface] && frameAfter(frames[surface], intent)
  if (frame && frame !== frames[surface]) setState({ frames: { ...frames, [surface]: frame } })
  if (!frame && !notice) notify(NOT_RUNNING)
}

export function playRecording(recording: Recording): void {
  const showAgain = (): void => show(recording, getState().timeline.position)
  sendThrough((message: ToServer) => {
    if (message.type === 'open' || message.type === 'setup') showAgain()
    else if (message.type === 'seek') show(recording, message.position)
    else if (message.type === 'restart') show(recording, 0)
    else if (message.type === 'intent') act(message.surface, message.intent)
  })
  setState({ link: 'recording' })
  showAgain()
}
