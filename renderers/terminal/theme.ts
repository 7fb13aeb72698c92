import { THEME_COLORS } from '../../engine/catalog/colors.ts'
import type { Theme } from '../../engine/protocol/surface.ts'

type Themed = Record<Theme, string>

/** What Claude Code paints around and under trees. */
export const CHROME_COLORS = {
  dockFill: { dark: '#262626', light: '#f5f5f5' },
} as const satisfies Record<string, Themed>

export type ThemeKey = keyof typeof THEME_COLORS

export const themeColor = (key: ThemeKey, theme: Theme): string => THEME_COLORS[key][theme]
