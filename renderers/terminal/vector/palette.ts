import type { Theme } from '../../../engine/protocol/surface.ts'
import { rgbColor } from '../color.ts'
import type { RunStyle } from '../line.ts'

export type Palette = { foreground: string; background: string; ansi: string[] }

/** The colours that Claude Code leaves to the terminal. They are our choice: every terminal has its own. */
export const PALETTES: Record<Theme, Palette> = {
  dark: {
    foreground: '#e4e4e4',
    background: '#171717',
    ansi: `#3a3a3a #f07178 #7ec97f #e5c07b #5c9cf5 #c678dd #56b6c2 #d0d0d0
           #8a8a8a #ff8b92 #9ae09b #ffd68a #82b4ff #dd9cf0 #7fd6e0 #ffffff`.split(/\s+/),
  },
  light: {
    foreground: '#1f1f1f',
    background: '#ffffff',
    ansi: `#1f1f1f #c4262e #1a7f37 #8a6500 #0550ae #8250df #14747c #b8b8b8
           #6a6a6a #e03e46 #26994a #a87b00 #0969da #a06ef5 #238f99 #ffffff`.split(/\s+/),
  },
}

/** The share of its colour that faint text keeps. */
const FAINT = 0.55

/** `#rrggbb` for a run's colour, with xterm's cube and greys past the first 16. */
function rgbOf(color: string, { ansi }: Palette): string {
  if (!color.startsWith('ansi:')) return color
  const index = Number(color.slice('ansi:'.length))
  if (index >= 232) return rgbColor(Array<number>(3).fill(8 + 10 * (index - 232)))
  const level = (unit: number): number => Math.floor((index - 16) / unit) % 6
  return ansi[index] ?? rgbColor([36, 6, 1].map(unit => (level(unit) === 0 ? 0 : 55 + 40 * level(unit))))
}

export const channelsOf = (color: string): number[] => [1, 3, 5].map(at => Number.parseInt(color.slice(at, at + 2), 16))

export function mix(ink: string, paper: string, share: number): string {
  if (share === 1) return ink
  const under = channelsOf(paper)
  return rgbColor(channelsOf(ink).map((value, index) => Math.round(value * share + (under[index] ?? 0) * (1 - share))))
}

/** The colours that a run shows in, once inverse and faint have been applied. */
export function shownColors({ fg, bg, inverse, dim }: RunStyle, palette: Palette): { ink: string; paper: string } {
  const front = rgbOf(fg ?? palette.foreground, palette)
  const back = rgbOf(bg ?? palette.background, palette)
  const [ink, paper] = inverse ? [back, front] : [front, back]
  return { ink: dim ? mix(ink, paper, FAINT) : ink, paper }
}
