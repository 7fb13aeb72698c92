import type { Frame, SiteFrame } from '../../../engine/protocol/frame.ts'
import { type Cell, contains } from '../../../engine/protocol/geometry.ts'
import type { Intent, Spot, UnheardScroll } from '../../../engine/protocol/intent.ts'
import { nodeAt } from '../../../engine/protocol/node-path.ts'
import type { Outcome } from '../../../engine/protocol/outcome.ts'

const SCROLLING_KEYS = new Set(['up', 'down', 'pageup', 'pagedown', 'home', 'end'])

export const isMeantToScroll = (intent: Intent): boolean =>
  intent.type === 'wheel' ||
  intent.type === 'unheard-scroll' ||
  (intent.type === 'key' && SCROLLING_KEYS.has(intent.key))

export function nameGesture(intent: Intent): string {
  if (intent.type === 'key') return `key ${intent.key}`
  if (intent.type !== 'wheel' && intent.type !== 'unheard-scroll') return intent.type
  const [back, on] = 'isSideways' in intent && intent.isSideways ? ['left', 'right'] : ['up', 'down']
  // A finger goes the other way from the window.
  return intent.isDrag ? `drag ${intent.by > 0 ? back : on}` : `wheel ${intent.by > 0 ? on : back}`
}

export function cellOf(spot: Spot, { sites }: Frame): Cell | undefined {
  if ('cell' in spot) return spot.cell
  const body = sites.findLast(site => site.region !== 'backdrop' && contains(site.body, spot.screen))?.body
  return body && { column: spot.screen.column - body.left, row: spot.screen.row - body.top }
}

function whyUnheard({ at, isSideways, moved }: UnheardScroll, sites: SiteFrame[]): string {
  if (moved !== undefined) return 'The app scrolls this by itself. The mod is not told, and no story keeps it.'
  if (isSideways) return 'It is raised only for up and down, and no Box here can move that way.'
  const region = sites.find(({ id }) => 'site' in at && id === at.site)?.region
  return region === 'pane' || region === 'band'
    ? 'The Input under the pointer takes the wheel, and is at its end.'
    : 'The pointer is over no pane or band, so the gesture is the transcript’s.'
}

/** Why a gesture that was made on this frame raised no `ui.scroll`. The engine says so only if it raised nothing at all. */
export function whySilent(
  intent: Intent,
  { question, prompt, sites }: Frame,
  outcome: Outcome,
  isTaken: boolean,
): string {
  if (intent.type === 'unheard-scroll') return whyUnheard(intent, sites)
  if (outcome.silence !== undefined) return outcome.silence
  if (intent.type !== 'key') return 'There was nothing to scroll.'
  if (question) return 'The question has the keys.'
  if (isTaken) return 'A ui.key hook took the key.'
  if (prompt.isFocused) return 'The prompt has the keys. Click a bare part of the pane, or press ctrl+x tab.'
  const site = sites.find(({ view }) => view.isFocused)
  if (!site) return 'A Client has the keys.'
  const ringed = site.tree && site.view.ring !== undefined ? nodeAt(site.tree, site.view.ring) : undefined
  const type = typeof ringed === 'object' ? ringed.type : undefined
  if (type === 'Input' || type === 'Select' || type === 'Client') return `The ${type} under the focus ring has the key.`
  const isArrow = intent.key === 'up' || intent.key === 'down'
  return isArrow ? 'The tree fits, so the arrow keys walk the focus ring.' : 'The key was given another action.'
}
