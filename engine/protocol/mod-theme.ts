import type { Theme } from './surface.ts'

type Pair = [number, number]
type Sides = number | [number, number, number, number]
type Tiling = { size?: Pair; repeat?: boolean }

export type Gradient = Tiling & {
  stops: (string | { at: number; color: string })[]
  angle?: number
  shape?: 'linear' | 'radial'
}

export type Vector = Tiling & {
  viewBox: number | Pair
  paths: (string | { d: string; strokeWidth?: number; color?: string })[]
  color?: string
  slice?: Sides
}

export type Fill = { gradient?: Gradient; vector?: Vector }
export type Glass = { blur: number; opacity: number; tint?: string }
export type Backdrop = Fill & { color?: string; scene?: string; glass?: Partial<Glass> | false }

type Padding = `padding${'' | 'X' | 'Y' | 'Top' | 'Right' | 'Bottom' | 'Left'}`
type Length = Padding | 'fontSize' | 'letterSpacing' | 'lineHeight' | 'borderWidth' | 'rotate'

/** How one part of the conversation looks. Each part takes only some of these. */
export type StyleRule = Partial<
  Record<Length, number> & Record<'color' | 'backgroundColor' | 'borderColor', string>
> & {
  fontFamily?: ['sans' | 'serif' | 'mono' | 'code' | 'cursive']
  fontWeight?: 'regular' | 'medium' | 'semibold' | 'bold'
  italic?: boolean
  fill?: Fill
  radius?: Sides
  shadow?: 'none' | { x?: number; y?: number; blur?: number; color: string }
}

export type StyledPart = 'UserMessage' | 'AssistantMessage' | 'ToolUse'

export type Sound = { ambience?: { layers: unknown[] }; cues?: Record<string, { layers: unknown[] } | undefined> }

/**
 * What a mod gave `$.theme.set`. The engine has checked `style` and `sound`. It leaves `colors` and a still ground to
 * the surface, so those may hold any JSON.
 */
export type ModTheme = {
  plugin: string
  backdrop?: Backdrop
  overrideColorScheme?: Theme
  colors?: Record<string, unknown>
  style?: Partial<Record<StyledPart | 'Text' | 'Heading', StyleRule | StyleRule[]>>
  sound?: Sound
}

/** A scene's glass with its defaults filled in. */
export function glassOf({ glass = {} }: Backdrop): Glass | false {
  return glass && { blur: glass.blur ?? 16, ...(glass.tint && { tint: glass.tint }), opacity: glass.opacity ?? 0.6 }
}

/** The sounds that the app would play, by name. */
export const soundsOf = ({ sound }: ModTheme): string[] => [
  ...(sound?.ambience ? ['ambience'] : []),
  ...Object.keys(sound?.cues ?? {}),
]
