import type { Intent } from '../../../engine/protocol/intent.ts'
import type { Step } from '../../../engine/protocol/step.ts'
import type { Surface } from '../../../engine/protocol/surface.ts'
import type { Setup, Sizes } from '../../wire/setup.ts'
import { EMPTY_TIMELINE } from '../../wire/timeline.ts'
import { type View, withoutBlanks } from './address.ts'
import { ask, send, sendSwitches } from './connection.ts'
import { goTo } from './history.ts'
import { getState, setState, subscribe } from './store.ts'
import { newVisit } from './visit.ts'

/** Opens a story as it is written, or with these settings and at this place. Only the theme is carried over. */
export function openStory(
  mod: string | undefined,
  story: string | undefined,
  settings: Setup = {},
  timeline = EMPTY_TIMELINE,
): void {
  const { setup: before, index } = getState()
  const setup = withoutBlanks({
    mod: index?.mods.length === 1 ? undefined : mod,
    story,
    theme: before.theme,
    ...settings,
  })
  goTo({ setup, ...newVisit(timeline) }, true)
}

/** Does something once the story that has just been opened has been played, unless another is opened first. */
export function whenStarted(work: () => void): void {
  const { visit, scene } = getState()
  const stop = subscribe(() => {
    const now = getState()
    if (now.visit === visit && (now.scene === scene || now.isStarting)) return
    stop()
    if (now.visit === visit && !now.trouble) work()
  })
}

/** Starts the mod again with these settings, and replays the person's steps. `undefined` goes back to the story's own. */
export function changeSetup(change: Setup): void {
  const setup = withoutBlanks({ ...getState().setup, ...change })
  setState({ setup })
  send({ type: 'setup', setup })
}

/** The value goes to the server, and into neither the state nor the URL. */
export function changeSecret(name: string, value: unknown): void {
  const { setup } = getState()
  send({ type: 'setup', setup: { ...setup, options: { ...setup.options, [name]: value ?? null } } })
}

/** The running mod is told of the new size, as it would be by a real window. */
export function resize(size: Sizes): void {
  setState({ setup: { ...getState().setup, ...size } })
  send({ type: 'resize', size })
}

export function changeView(change: Partial<View>): void {
  setState({ view: { ...getState().view, ...change }, ...(change.surface && { active: change.surface }) })
  if ('isPaused' in change || 'reloadsInPlace' in change) sendSwitches()
}

export function act(surface: Surface, intent: Intent): void {
  const { active, view } = getState()
  const isPassing = intent.type === 'pointer-leave' || (intent.type === 'pointer' && intent.action === 'move')
  send({ type: 'intent', surface, intent, isLinked: !view.isUnlinked })
  if (!isPassing && active !== surface) setState({ active: surface })
}

/** Resolves with whether the step was played. If it was not, a notice says why. */
export function playStep(step: Step): Promise<boolean> {
  const { active, view } = getState()
  return ask('step', view.isUnlinked ? { ...step, on: active } : step).then(
    () => true,
    error => (notifyOfError(error), false),
  )
}

export const notify = (text: string): void => setState({ notice: { text } })
export const notifyOfError = (error: unknown): void => notify(error instanceof Error ? error.message : String(error))
