import { colord } from 'colord'
import type { SiteFrame } from '../../engine/protocol/frame.ts'
import type { GraphicalSurface } from '../../engine/protocol/room.ts'
import type { Theme } from '../../engine/protocol/surface.ts'
import { resolveColor as terminalColor } from '../terminal/color.ts'
import { inTheme } from './profile.ts'
import { PROFILES } from './profiles.ts'

export type Look = { surface: GraphicalSurface; theme: Theme }

/** The share of its colour that a dimmed Text or border keeps. */
const DIMMED = 0.6
/** No real colour is longer, and the parser's patterns are slow on long runs of digits. */
const LONGEST_COLOR = 64

/**
 * A tree's colour as `#rrggbb` or `#rrggbbaa`, or undefined for one that the surface drops. A mod's own string never
 * reaches a style, so a colour can carry nothing else in with it.
 */
export function resolveColor(color: string | undefined, { surface, theme }: Look): string | undefined {
  if (color === undefined || color.length > LONGEST_COLOR) return undefined
  const { keys } = PROFILES[surface]
  const themed = Object.hasOwn(keys, color) ? keys[color] : undefined
  if (themed) return inTheme(themed, theme)
  if (color === 'transparent') return '#00000000'
  // The 16 ANSI names are the terminal's fixed values here too.
  if (/^\w+$/.test(color)) return terminalColor(color, theme)
  const parsed = colord(color)
  return parsed.isValid() ? parsed.toHex() : undefined
}

export function dimmed(color: string): string {
  const parsed = colord(color)
  return parsed.alpha(parsed.alpha() * DIMMED).toHex()
}

/** What a Text is drawn in. A dropped colour becomes the text colour. */
export function textColor({ color, dimColor }: { color?: string; dimColor?: boolean }, look: Look): string {
  const { keys } = PROFILES[look.surface]
  if (color === undefined) return inTheme(dimColor ? keys.inactive : keys.text, look.theme)
  const resolved = resolveColor(color, look) ?? inTheme(keys.text, look.theme)
  return dimColor ? dimmed(resolved) : resolved
}

/** What lies under a site's tree. */
export function siteBackground(site: Pick<SiteFrame, 'region' | 'backgroundColor'>, look: Look): string {
  const { roles } = PROFILES[look.surface]
  const role = site.region === 'pane' ? 'pane' : site.region === 'band' || site.region === 'dialog' ? 'band' : 'page'
  if (site.backgroundColor === 'transparent') return inTheme(roles.page, look.theme)
  return resolveColor(site.backgroundColor, look) ?? inTheme(roles[role], look.theme)
}
