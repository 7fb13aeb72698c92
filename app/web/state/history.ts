// Keeps the browser's address and history in step with the state.
import { readAddress, writeAddress } from './address.ts'
import { send, sendSwitches } from './connection.ts'
import { EMPTY_STAGE, getState, setState, type State, subscribe } from './store.ts'
import { currentVisit, keepVisit } from './visit.ts'

/** Browsers refuse a page that rewrites its address on every step of a drag. */
const ADDRESS_MS = 250

/** An exported page may be shown in a sandbox, which has no address or storage of its own. */
const hasHistory = origin !== 'null' || (location.protocol === 'file:' && parent === window)

let timer: ReturnType<typeof setTimeout> | undefined
let written: Partial<State> = {}

function write(how: 'pushState' | 'replaceState'): void {
  const state = (written = getState())
  if (hasHistory) history[how]({ visit: state.visit }, '', location.pathname + writeAddress(state))
}

function follow(): void {
  const { setup, view, visit } = getState()
  if (timer || (setup === written.setup && view === written.view && visit === written.visit)) return
  write('replaceState')
  timer = setTimeout(() => ((timer = undefined), follow()), ADDRESS_MS)
}

/** Ends the visit on show and starts this one, in a new entry of the history or in the one that the browser went to. */
export function goTo(next: Pick<State, 'setup' | 'visit' | 'timeline'> & Partial<State>, isNewEntry: boolean): void {
  const before = getState()
  const isAnotherMod = next.setup.mod !== undefined && next.setup.mod !== before.index?.open
  if (hasHistory) keepVisit(before)
  if (isNewEntry) write('replaceState')
  written = { ...before, ...next }
  setState({ ...(isAnotherMod && EMPTY_STAGE), scrolls: [], outlined: undefined, probe: undefined, ...next })
  write(isNewEntry ? 'pushState' : 'replaceState')
  send({ type: 'open', visit: next.visit, setup: next.setup, timeline: next.timeline })
}

export function followHistory(): void {
  if (!hasHistory) return
  subscribe(follow)
  follow()
  addEventListener('pagehide', () => keepVisit(getState()))
  addEventListener('popstate', () => {
    goTo({ ...readAddress(location.search), ...currentVisit() }, false)
    sendSwitches()
  })
}
