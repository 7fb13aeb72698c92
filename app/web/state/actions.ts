import type { Intent } from '../../../engine/protocol/intent.ts'
import type { Step } from '../../../engine/protocol/step.ts'
import type { Surface } from '../../../engine/protocol/surface.ts'
import type { Trail } from '../../wire/messages.ts'
import type { Setup } from '../../wire/setup.ts'
import { type Address, readAddress, type SizeName, type View, withoutBlanks, writeAddress } from './address.ts'
import { send, sendClock } from './connection.ts'
import { EMPTY_STAGE, getState, setState } from './store.ts'

/** Browsers refuse a page that rewrites its address on every step of a drag. */
const ADDRESS_MS = 250

let addressTimer: ReturnType<typeof setTimeout> | undefined

const currentUrl = (): string => location.pathname + writeAddress(getState())

function setAddress(change: Partial<Address>): void {
  setState(change)
  if (addressTimer) return
  history.replaceState(null, '', currentUrl())
  addressTimer = setTimeout(() => {
    addressTimer = undefined
    history.replaceState(null, '', currentUrl())
  }, ADDRESS_MS)
}

function open(setup: Setup, trail?: Trail): void {
  const { shelf } = getState()
  const isAnotherMod = setup.mod !== undefined && setup.mod !== shelf?.open
  if (trail) setState({ trail, scrolls: [], outlined: undefined, probe: undefined, ...(isAnotherMod && EMPTY_STAGE) })
  send({ type: 'open', setup, trail })
}

/** Opens a story as it is written, or with these settings and after this many steps. Only the theme is carried over. */
export function openStory(
  mod: string | undefined,
  story: string | undefined,
  settings: Setup = {},
  position?: number,
): void {
  const { setup: before, shelf } = getState()
  const setup = withoutBlanks({
    mod: shelf?.mods.length === 1 ? undefined : mod,
    story,
    theme: before.theme,
    ...settings,
  })
  setState({ setup })
  history.pushState(null, '', currentUrl())
  open(setup, { moves: [], position })
}

/** Starts the mod again with these settings, and replays the person's steps. `undefined` goes back to the story's own. */
export function changeSetup(change: Setup): void {
  setAddress({ setup: withoutBlanks({ ...getState().setup, ...change }) })
  open(getState().setup)
}

/** The running mod is told of the new size, as it would be by a real window. */
export function resize(size: Partial<Record<SizeName, number>>): void {
  setAddress({ setup: { ...getState().setup, ...size } })
  send({ type: 'resize', size })
}

export function changeView(change: Partial<View>): void {
  setAddress({ view: { ...getState().view, ...change } })
  if (change.surface) setState({ active: change.surface })
  if ('isPaused' in change) sendClock()
}

export function act(surface: Surface, intent: Intent): void {
  const { active, view } = getState()
  const isPassing = intent.type === 'pointer-leave' || (intent.type === 'pointer' && intent.action === 'move')
  send({ type: 'intent', surface, intent, isLinked: !view.isUnlinked })
  if (!isPassing && active !== surface) setState({ active: surface })
}

export function playStep(step: Step): void {
  const { active, view } = getState()
  send({ type: 'step', step, surface: view.isUnlinked ? active : undefined })
}

export const notify = (text: string): void => setState({ notice: { text } })
export const notifyOfError = (error: unknown): void => notify(error instanceof Error ? error.message : String(error))

addEventListener('popstate', () => {
  const address = readAddress(location.search)
  setState(address)
  open(address.setup, { moves: [] })
  sendClock()
})
