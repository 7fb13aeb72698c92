import { COLOR_ROLES, MESSAGE_COLORS } from '../../../engine/catalog/theme/parts.ts'
import type { Frame } from '../../../engine/protocol/frame.ts'
import type { GraphicalSurface } from '../../../engine/protocol/room.ts'
import { THEMES } from '../../../engine/protocol/surface.ts'
import { type Look, resolveColor } from '../color.ts'
import { inTheme } from '../profile.ts'
import { PROFILES } from '../profiles.ts'
import { judgePalette, type Palette, roleColor, type Tokens } from './palette.ts'

/** `tokens` are those that the theme's palette paints in the mode that shows. */
export type ThemedLook = Look & { tokens: Tokens; palette?: Palette }

let last: { key: string; palette: Palette } | undefined

/** How a frame is coloured once its mod's theme, if it has one, has had its say. */
export function lookOf({ theme: own, modTheme }: Frame, surface: GraphicalSurface): ThemedLook {
  const { design } = PROFILES[surface]
  const { colors, overrideColorScheme } = modTheme ?? {}
  if (!design || !colors) return { surface, theme: overrideColorScheme ?? own, tokens: {} }
  const key = JSON.stringify(colors)
  const { palette } = (last = last?.key === key ? last : { key, palette: judgePalette(design, colors) })
  const modes = THEMES.filter(mode => palette.modes[mode])
  const theme = overrideColorScheme ?? (modes.length === 1 ? modes[0]! : own)
  const tokens = palette.modes[theme] ?? {}
  const painted = Object.entries(design.paints)
    .filter(([role]) => tokens[inTheme(design.roles[role]!.token, theme)])
    .flatMap(([role, names]) => names.map(name => [name, roleColor(design, role, theme, tokens)]))
  return { surface, theme, tokens, palette, painted: Object.fromEntries(painted) }
}

/** A colour in a theme's `style` or ground, as hex. */
export function themeColor(color: string, look: ThemedLook): string {
  const isRole = COLOR_ROLES.includes(color) || MESSAGE_COLORS.includes(color)
  if (isRole) return roleColor(PROFILES[look.surface].design!, color, look.theme, look.tokens)
  return resolveColor(color, look) ?? '#00000000'
}
