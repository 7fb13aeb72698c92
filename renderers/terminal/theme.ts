import type { Theme } from '../../engine/protocol/surface.ts'

type Themed = Record<Theme, string>

/** The colours that a tree can name and that follow the theme, as recorded. */
export const THEME_COLORS = {
  text: { dark: '#ffffff', light: '#000000' },
  inverseText: { dark: '#000000', light: '#ffffff' },
  inactive: { dark: '#a8a8a8', light: '#5f5f5f' },
  subtle: { dark: '#505050', light: '#afafaf' },
  suggestion: { dark: '#b1b9f9', light: '#4c4cee' },
  remember: { dark: '#b1b9f9', light: '#0000ff' },
  success: { dark: '#4eba65', light: '#197a3b' },
  error: { dark: '#ff6b80', light: '#ab003f' },
  warning: { dark: '#ffc107', light: '#804c00' },
  merged: { dark: '#af87ff', light: '#8700ff' },
  claude: { dark: '#d77757', light: '#b24c33' },
  permission: { dark: '#b1b9f9', light: '#4c4cee' },
  planMode: { dark: '#48968c', light: '#004c4c' },
  autoAccept: { dark: '#af87ff', light: '#8700ff' },
  promptBorder: { dark: '#888888', light: '#8a8a8a' },
  bashBorder: { dark: '#fd5db1', light: '#d90080' },
  ide: { dark: '#4c8ad1', light: '#194cb4' },
  diffAdded: { dark: '#184c19', light: '#69db7c' },
  diffRemoved: { dark: '#7a2936', light: '#ffa8b4' },
  diffAddedDimmed: { dark: '#47584a', light: '#c7e1cb' },
  diffRemovedDimmed: { dark: '#69484d', light: '#fdd2d8' },
  diffAddedWord: { dark: '#147d19', light: '#2f9d44' },
  diffRemovedWord: { dark: '#a53c4b', light: '#d1454b' },
} as const satisfies Record<string, Themed>

/** What Claude Code paints around and under trees. */
export const CHROME_COLORS = {
  dockFill: { dark: '#262626', light: '#f5f5f5' },
  progressTrack: { dark: '#323232', light: '#f0f0f0' },
} as const satisfies Record<string, Themed>

export type ThemeKey = keyof typeof THEME_COLORS

export const themeColor = (key: ThemeKey, theme: Theme): string => THEME_COLORS[key][theme]
