import { THEME_COLORS, NAMED_COLORS } from '../../engine/catalog/colors.ts'
import type { Theme } from '../../engine/protocol/surface.ts'

const THEMED_COLORS = new Map<string, Record<Theme, string>>(Object.entries(THEME_COLORS))

export const rgbColor = (channels: readonly number[]): string =>
  `#${channels.map(channel => (channel % 256).toString(16).padStart(2, '0')).join('')}`

/** The first six, or else three, hex digits count, so alpha is dropped. With fewer the colour is black. */
function hexColor(color: string): string {
  const digits = /[\da-f]{6}|[\da-f]{3}/.exec(color.toLowerCase())?.[0] ?? '000'
  return `#${digits.length === 3 ? digits.replace(/./g, '$&$&') : digits}`
}

/** A tree's colour as `#rrggbb` or `ansi:N`, or undefined for one that the terminal silently ignores. */
export function resolveColor(color: string | undefined, theme: Theme): string | undefined {
  if (color === undefined) return undefined
  if (color.startsWith('#')) return hexColor(color)
  const known = THEMED_COLORS.get(color)?.[theme] ?? NAMED_COLORS.get(color)
  if (known) return known
  const rgb = /^rgb\(\s?(\d+),\s?(\d+),\s?(\d+)\s?\)$/.exec(color)
  if (rgb) return rgbColor(rgb.slice(1).map(Number))
  const index = Number(/^ansi256\(\s?(\d+)\s?\)$/.exec(color)?.[1])
  return index >= 0 ? `ansi:${index % 256}` : undefined
}
