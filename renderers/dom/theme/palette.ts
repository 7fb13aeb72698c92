import { colord } from 'colord'
import { MEANINGS, MESSAGE_COLORS } from '../../../engine/catalog/theme/parts.ts'
import { fieldsOf, isFields } from '../../../engine/protocol/fields.ts'
import type { ModTheme } from '../../../engine/protocol/mod-theme.ts'
import { type Theme, THEMES } from '../../../engine/protocol/surface.ts'
import { type DesignSystem, inTheme } from '../profile.ts'
import { contrastOf, LEAST_CONTRAST } from './contrast.ts'

export type Tokens = Record<string, string>

/** A pair of roles that cannot be read. */
export type Faint = { mode: Theme; text: string; surface: string; contrast: number }

/** What a surface makes of a theme's `colors`. With a `flaw` or anything `faint`, it takes none of the `modes`. */
export type Palette = {
  modes: Partial<Record<Theme, Tokens>>
  flaw?: string
  faint: Faint[]
  /** Entries that paint nothing, for their name or for their value. */
  idle: { mode: Theme; token: string; isKnown: boolean }[]
}

const TEXTS = ['primary', 'secondary', 'muted', ...MEANINGS].map(kind => `text-${kind}`)
const SURFACES = [0, 1, 2, 3].map(level => `surface-${level}`)

/** A role's colour, from the palette's token or else the app's own. */
export function roleColor({ roles }: DesignSystem, name: string, mode: Theme, tokens: Tokens): string {
  const isMessage = MESSAGE_COLORS.includes(name)
  if (isMessage && tokens[name]) return tokens[name]
  const { token, own, alpha } = roles[isMessage ? (name.startsWith('bg-') ? 'surface-2' : 'text-primary') : name]!
  const color = tokens[inTheme(token, mode)] ?? inTheme(own, mode)
  return alpha === undefined ? color : colord(color).alpha(alpha).toHex()
}

function flawOf({ v, label, inputs }: NonNullable<ModTheme['colors']>): string | undefined {
  if (v !== 1) return 'its v is not 1'
  if (typeof label !== 'string' || label.length < 1 || label.length > 64) return 'its label is not 1 to 64 characters'
  return THEMES.some(mode => isFields(fieldsOf(inputs)[mode])) ? undefined : 'its inputs have no light and no dark'
}

export function judgePalette(design: DesignSystem, colors: NonNullable<ModTheme['colors']>): Palette {
  const palette: Palette = { modes: {}, flaw: flawOf(colors), faint: [], idle: [] }
  for (const mode of THEMES) {
    const given = fieldsOf(colors.inputs)[mode]
    if (!isFields(given)) continue
    const tokens: Tokens = (palette.modes[mode] = {})
    for (const [token, color] of Object.entries(given)) {
      const isKnown = design.tokens.includes(token)
      if (isKnown && typeof color === 'string' && /^#[\da-f]{6}$/i.test(color)) tokens[token] = color
      else palette.idle.push({ mode, token, isKnown })
    }
    const colorOf = (role: string) => roleColor(design, role, mode, tokens)
    const pairs = TEXTS.flatMap(text =>
      SURFACES.map(surface => ({ mode, text, surface, contrast: contrastOf(colorOf(text), colorOf(surface)) })),
    )
    palette.faint.push(...pairs.filter(({ contrast }) => contrast < LEAST_CONTRAST))
  }
  palette.faint.sort((one, other) => one.contrast - other.contrast)
  return palette.flaw || palette.faint.length > 0 ? { ...palette, modes: {} } : palette
}

/** Why the whole palette is dropped, if it is. */
export const whyDropped = ({ flaw, faint: [worst] }: Palette): string | undefined =>
  flaw ??
  (worst && `${worst.text} on ${worst.surface} is ${worst.contrast}:1 in ${worst.mode} mode, under ${LEAST_CONTRAST}:1`)
