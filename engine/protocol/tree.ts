/** A tree as the validator leaves it: what `ui.drawn()` gives a test, and what renderers draw. */

export type Space = number | 'xs' | 'sm' | 'md' | 'lg' | 'xl'
/** Cells, or a whole percentage such as `"50%"`. */
export type Size = number | string

type Spacing =
  | `${'margin' | 'padding'}${'' | 'X' | 'Y' | 'Top' | 'Right' | 'Bottom' | 'Left'}`
  | 'gap'
  | 'rowGap'
  | 'columnGap'
type Offsets = Partial<Record<'top' | 'right' | 'bottom' | 'left', number>>
type BoxPaint = { backgroundColor?: string; borderStyle?: string; borderColor?: string; borderDimColor?: boolean }
type TextPaint = { color?: string; backgroundColor?: string } & Partial<
  Record<'bold' | 'italic' | 'underline' | 'strikethrough' | 'inverse' | 'dimColor', boolean>
>

export type BoxProps = BoxPaint &
  Offsets &
  Partial<Record<Spacing, Space>> &
  Partial<Record<'width' | 'height' | 'minWidth' | 'minHeight', Size>> & {
    key?: string
    display?: 'flex' | 'none'
    position?: 'relative' | 'absolute'
    anchor?: 'above'
    flexDirection?: `${'row' | 'column'}${'' | '-reverse'}`
    flexWrap?: 'nowrap' | 'wrap' | 'wrap-reverse'
    flexGrow?: number
    flexShrink?: number
    justifyContent?: Edge | `space-${'between' | 'around' | 'evenly'}`
    alignItems?: Edge | 'stretch'
    alignSelf?: Edge | 'auto'
    overflow?: 'visible' | 'hidden'
    overflowX?: 'visible' | 'scroll'
    overflowY?: 'scroll'
    mono?: boolean
    blur?: number
    /** Set by the engine in BesidePrompt on the terminal: on a plugin's cell, and on its outermost absolute Boxes. */
    isOwn?: true
    floats?: true
  }
type Edge = 'flex-start' | 'center' | 'flex-end'

export type TextWrap = 'wrap' | 'clip' | 'end' | 'middle' | `truncate${'' | '-start' | '-middle' | '-end'}`
export type TextProps = TextPaint & {
  wrap?: TextWrap
  maxLines?: number
  size?: 'caption' | 'footnote' | 'body' | 'heading' | 'title'
  weight?: 'regular' | 'medium' | 'semibold' | 'bold'
  mono?: boolean
  tabular?: boolean
  dir?: 'ltr' | 'rtl'
}

export type BoxHover = BoxPaint & Offsets & { scope?: string; display?: 'flex' }
export type TextHover = TextPaint & { scope?: string }

export type Stamp = { plugin: string }
/** Names a control's handlers, which stay beside the mod. */
export type Press = Stamp & { handle: number }
type Control = { key: string; autoFocus?: true }
type Styled<Props, Hover> = { props?: Props; hover?: Hover; group?: Stamp; part?: Stamp; children?: TreeNode[] }
type Pixels = { width: number; height: number }

export type ImageSource =
  | { png: string }
  | ({ rgba: string } & Pixels)
  | ({ file: string; format: 'png' | 'rgba' | 'rgb'; generation?: number } & Partial<Pixels>)
  | ({ shm: string; format: 'rgba' | 'rgb'; generation?: number } & Pixels)

export type BoxNode = { type: 'Box' } & Styled<BoxProps, BoxHover>
export type TextNode = { type: 'Text' } & Styled<TextProps, TextHover>
export type ButtonNode = {
  type: 'Button'
  props: Control & {
    label: string
    hotkey?: string
    action?: string
    variant?: 'primary' | 'secondary'
    role?: 'dismiss'
    plain?: true
    dimColor?: boolean
  }
  press: Press
  hover?: TextHover
  group?: Stamp
  children?: TreeNode[]
}
export type InputNode = {
  type: 'Input'
  props: Control & Partial<Record<'label' | 'value' | 'placeholder' | 'submitLabel', string>> & { rows?: number }
  press: Press
}
export type SelectNode = {
  type: 'Select'
  props: Control & { label?: string; value?: string; options: { value: string; label?: string }[] }
  press: Press
}
export type LinkNode = { type: 'Link'; props: { href: string; label?: string }; children?: TreeNode[] }
export type CodeNode = {
  type: 'Code'
  props: {
    source: string
    format?: 'source' | 'diff'
    language?: string
    path?: string
    startLine?: number
    wrap?: 'wrap' | 'truncate-end'
  }
}
export type MarkdownNode = {
  type: 'Markdown'
  props: { text: string; key?: string; dimColor?: boolean; pressableLinks?: string[] }
  part?: Stamp
  press?: Press
}
export type ProgressNode = {
  type: 'Progress'
  props: { label: string; value?: number; max?: number; valueText?: string; color?: string }
}
export type ImageNode = {
  type: 'Image'
  props: { source: ImageSource; alt: string; columns: number; rows: number; key?: string }
  image: Stamp
}
export type RasterNode = {
  type: 'Raster'
  props: { key: string; cells: string; columns: number; rows: number }
  raster: Stamp
}
export type SvgNode = { type: 'Svg'; props: { source: string; alt: string; isInteractive?: boolean } & Partial<Pixels> }
export type ShaderNode = {
  type: 'Shader'
  props: { module: string; values?: Record<string, number> }
  shader?: Stamp
  children?: TreeNode[]
}
/** In a frame, `children` holds what the Client's module drew. */
export type ClientNode = {
  type: 'Client'
  props: Control & { module: string; props?: unknown; width?: Size; height?: Size; flexGrow?: number }
  client: Stamp
  children?: TreeNode[]
}
/** What Claude Code draws itself. In a frame, `children` holds our stand-in for it. */
export type EngineNode = { type: 'engine'; ref: number; children?: TreeNode[] }

export type Tree =
  | BoxNode
  | TextNode
  | ButtonNode
  | InputNode
  | SelectNode
  | LinkNode
  | CodeNode
  | MarkdownNode
  | ProgressNode
  | ImageNode
  | RasterNode
  | SvgNode
  | ShaderNode
  | ClientNode
  | EngineNode
export type TreeNode = Tree | string
export type ElementName = Exclude<Tree['type'], 'engine'>
