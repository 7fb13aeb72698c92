import { colord } from 'colord'
import type { SiteFrame } from '../../engine/protocol/frame.ts'
import type { GraphicalSurface } from '../../engine/protocol/room.ts'
import type { Theme } from '../../engine/protocol/surface.ts'
import { resolveColor as terminalColor } from '../terminal/color.ts'
import { inTheme, type Role } from './profile.ts'
import { PROFILES } from './profiles.ts'

/** `painted` holds the theme keys and roles that a mod's palette has given another colour. */
export type Look = { surface: GraphicalSurface; theme: Theme; painted?: Record<string, string> }

/** The share of its colour that a dimmed Text or border keeps. */
const DIMMED = 0.6
/** No real colour is longer, and the parser's patterns are slow on long runs of digits. */
const LONGEST_COLOR = 64

/**
 * A tree's colour as `#rrggbb` or `#rrggbbaa`, or undefined for one that the surface drops. A mod's own string never
 * reaches a style, so a colour can carry nothing else in with it.
 */
export function resolveColor(color: string | undefined, { surface, theme, painted }: Look): string | undefined {
  if (color === undefined || color.length > LONGEST_COLOR) return undefined
  const { keys } = PROFILES[surface]
  const themed = Object.hasOwn(keys, color) ? keys[color] : undefined
  if (themed) return painted?.[color] ?? inTheme(themed, theme)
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
  if (color === undefined) return resolveColor(dimColor ? 'inactive' : 'text', look)!
  const resolved = resolveColor(color, look) ?? resolveColor('text', look)!
  return dimColor ? dimmed(resolved) : resolved
}

export const ownColor = (role: Role, { surface, theme, painted }: Look): string =>
  painted?.[role] ?? inTheme(PROFILES[surface].roles[role], theme)

/** What lies under a site's tree. */
export function siteBackground(site: Pick<SiteFrame, 'region' | 'backgroundColor'>, look: Look): string {
  const role = site.region === 'pane' ? 'pane' : site.region === 'band' || site.region === 'dialog' ? 'band' : 'page'
  if (site.backgroundColor === 'transparent') return ownColor('page', look)
  return resolveColor(site.backgroundColor, look) ?? ownColor(role, look)
}
