import type { Theme } from '../../engine/protocol/surface.ts'
import type { Space, TextProps } from '../../engine/protocol/tree.ts'
import type { TokenKind } from '../shared/code/token-kind.ts'

export type Step = Exclude<Space, number>
export type TextSize = NonNullable<TextProps['size']>
export type Themed = readonly [dark: string, light: string]

/** The colours of a surface's own frame and controls. Each is also a CSS variable of the same name. */
export type Role =
  | 'page'
  | 'pane'
  | 'band'
  | 'field'
  | 'field-line'
  | 'line'
  | 'code'
  | 'button'
  | 'button-text'
  | 'primary'
  | 'primary-text'
  | 'link'
  | 'focus'

type CoreKey =
  | 'text'
  | 'inactive'
  | 'subtle'
  | 'inverseText'
  | 'claude'
  | 'suggestion'
  | 'success'
  | 'warning'
  | 'error'

/** How a theme's `colors` are read. */
export type DesignSystem = {
  /** The names that paint something. */
  tokens: string[]
  /** Each role's token in each mode, the app's own colour for a palette without it, and the share of it that shows. */
  roles: Record<string, { token: Themed; own: Themed; alpha?: number }>
  /** The theme keys and CSS variables that each role colours. */
  paints: Record<string, string[]>
}

/** Everything that we believe about how one graphical surface draws. docs/surfaces.md gives the basis of each part. */
export type Profile = {
  /** When the numbers were last held against their sources, and the builds that those describe. */
  asOf: string
  standsFor: string

  /** Pixels: `[font size, line height]`. */
  type: Record<TextSize, readonly [number, number]>
  weights: Record<NonNullable<TextProps['weight']>, number>
  /** Lines for each unit of a numeric vertical padding, margin or gap. */
  verticalUnit: number
  /** Pixels for each step name, or `cells` for the terminal's table. */
  steps: 'cells' | Record<'padding' | 'gap', Record<Step, number>>
  /** `inset` is the padding, down then across, of a bordered Box that sets none of its own. */
  border: { radius: number; roundRadius: number; inset: readonly [number, number] }

  /** A row with no `alignItems` centres every child but a Box. */
  centresRows: boolean
  /** A Text up to this long, with no space in it, never wraps. */
  unbrokenWordLength: number
  /** Rows of box or block characters take the monospaced face unasked. */
  detectsArt: boolean
  /** `end`: wherever `wrap` asks for the cut. `phone`: where it asks, but a cut at the end needs `maxLines`. */
  truncation: 'end' | 'phone'
  hasHover: boolean
  showsHotkeys: boolean
  draws: Record<'cards' | 'dismiss' | 'blur' | 'imageBytes' | 'toolRowCards', boolean>
  /** What `isInteractive` gives: nothing, a frame that fits its markup, or one with a browser's own defaults. */
  interactiveSvg: 'image' | 'fitted-frame' | 'bare-frame'
  /** Each drawing replaces the last one's elements, so an Svg's animation starts again. */
  rebuildsOnDraw: boolean
  /** The app is reported to drop larger trees, which the engine accepts. */
  nodeLimit: Partial<Record<'Pane' | 'AbovePrompt' | 'Client', number>>

  /** What a tree's theme keys draw as. A key left out takes the terminal's colour. */
  keys: Record<CoreKey, Themed> & Record<string, Themed>
  roles: Record<Role, Themed>
  tokens: Record<Exclude<TokenKind, 'plain'>, Themed>
  /** Absent on a surface that draws no theme. */
  design?: DesignSystem
}

export const inTheme = ([dark, light]: Themed, theme: Theme): string => (theme === 'dark' ? dark : light)
