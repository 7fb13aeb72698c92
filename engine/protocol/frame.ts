import type { Component, Region } from './component.ts'
import type { Fault } from './fault.ts'
import type { Cell, Rect } from './geometry.ts'
import type { ModTheme } from './mod-theme.ts'
import type { NodePath } from './node-path.ts'
import type { SourcePlace } from './problem.ts'
import type { Playback, ShaderProgram } from './shader.ts'
import type { Surface, Theme } from './surface.ts'
import type { Tree } from './tree.ts'

/** `Component:requestId` */
export type SiteId = string
export type Seat = 'dock' | 'inline' | 'full' | 'widget'
/** `native`: the pane scrolls as a whole, with no `pointer`. `pointer`: as the terminal does. */
export type ScrollModel = 'native' | 'pointer'

export type FieldState =
  | { type: 'Input'; text: string; cursor: number }
  | { type: 'Select'; value?: string; isOpen: boolean; highlighted: number }

/** What the person has done to a site. Renderers show it and never change it. */
export type SiteView = {
  /** Rows scrolled: of the `overflowY="scroll"` Box where the surface has one, else of the whole tree. */
  offset: number
  isFocused: boolean
  /** The control under the focus ring. */
  ring?: NodePath
  /** The innermost element under the pointer. */
  hover?: NodePath
  isScrollBarHovered?: boolean
  /** Terminal: the first and last cells of the body that a drag has selected, in reading order. */
  selection?: [Cell, Cell]
  fields: Record<NodePath, FieldState>
}

/** What an element was written with, and the surface silently left out. */
export type Dropped = { element: string } | { borderStyle: string } | { href: string }
export type ElementSource = SourcePlace & { dropped?: Dropped }

export type SiteFrame = {
  id: SiteId
  component: Component
  requestId: string
  region: Region
  seat?: Seat
  title?: string
  backgroundColor?: string
  /** The mods that drew here. Empty when only the engine did. */
  plugins: string[]
  /** The `props` of the latest `ui.render`. */
  props: Record<string, unknown>
  /** Terminal: where the body is on the screen. Elsewhere only its size means anything. */
  body: Rect
  /** Absent when nothing is drawn. The same object for as long as the drawing is unchanged. */
  tree?: Tree
  sources: Record<NodePath, ElementSource>
  /** Why the real app would leave this site blank. */
  fault?: Fault
  view: SiteView
  /** Desktop: the Shader in the tree. The program is the same object for as long as it plays. */
  program?: ShaderProgram
  playback?: Playback
}

export type PaneTab = { id: string; title: string; plugin: string; isShown: boolean }
/** `place: 'bar'` is a toast on the line above the prompt, where the rest float in boxes. */
export type Notice = { plugin: string; text: string; place?: 'bar' }
/** A mod's `$.ui.ask`, waiting for its answer. `typed` is one in the person's own words, so far. */
export type Question = {
  plugin: string
  text: string
  options: string[]
  /** One past the last option is Submit, in a question that takes several. */
  highlighted?: number
  typed?: string
  /** Only when several options may be chosen: those that are, so far. */
  ticked?: string[]
}

/** A styled run of the draft, in UTF-16 units. `virtualText` is drawn before its start, and is no part of the draft. */
export type Decoration = {
  start: number
  end: number
  virtualText?: string
  color?: string
  backgroundColor?: string
} & Partial<Record<'bold' | 'dimColor' | 'italic' | 'underline' | 'strikethrough', boolean>>

/** A command or a mod's completion, above the prompt. `site` is the CommandRow that hooks draw its label in. */
export type MenuRow = { label: string; description?: string; isLit: boolean; site?: SiteId }

export type PromptView = {
  text: string
  isFocused: boolean
  /** At the end when absent. */
  cursor?: number
  /** Drawn dim after the draft: a mod's suggestion, or a command's argument hint. */
  ghost?: string
  decorations?: Decoration[]
  menu?: MenuRow[]
  /** Why Enter did not send the text. */
  refusal?: string
}

/** Something of the terminal's own that takes the pointer. `id` is a tab's pane, or an option's label. */
export type Mark = {
  kind: 'close' | 'tab' | 'edge' | 'band-toggle' | 'option' | 'submit'
  id?: string
  rect: Rect
  /** Under the pointer or the focus ring. */
  isLit?: boolean
}

/** Where the parts of the terminal's screen lie. A part that is not showing is absent. */
export type Screen = {
  /** Transcript rows are cut to this. */
  transcript: Rect
  banner?: Rect
  /** The pane with its frame. */
  pane?: Rect
  /** The band with its marks and its counter row. */
  band?: Rect
  noticeBar?: Rect
  /** The input between its two rules. */
  prompt?: Rect
  /** The menu of commands and completions, which may cover the transcript. */
  menu?: Rect
  /** The permission mode's label, which a PromptHint follows on its row. */
  modeLabel?: Rect
  status?: Rect
  question?: Rect
  marks: Mark[]
}

/** Everything that one surface shows at one moment, as plain data. */
export type Frame = {
  surface: Surface
  /** The person's own mode, which `modTheme` may override. */
  theme: Theme
  modTheme?: ModTheme
  /** The terminal's window. The other surfaces size themselves round their sites' bodies. */
  window: { columns: number; rows: number; isFullscreen: boolean }
  paneColumns: number
  scrollModel: ScrollModel
  device: Device
  /** In the order drawn within each region. Of the open panes, only the shown one. */
  sites: SiteFrame[]
  tabs: PaneTab[]
  isBandCollapsed: boolean
  toasts: Notice[]
  status: Notice[]
  question?: Question
  prompt: PromptView
  /** Things the author should know, such as a site that this surface never raises. */
  remarks: string[]
  /** Terminal only. */
  screen?: Screen
  /** What the other surfaces that have joined this session show. One copy of the mod draws them all. */
  attached?: Frame[]
  /** In the previewer, on an attached frame that is shown by itself: the surface whose session it has joined. */
  attachedTo?: Surface
}

export type Device = {
  /** Terminal: draws an Image's picture instead of its `alt`. */
  graphics?: boolean
  /** Terminal: supports OSC 8 links. */
  hyperlinks?: boolean
  /** Mobile: an app that draws neither Input nor Select. */
  noFields?: boolean
  /** Mobile: an accessibility text size. */
  largeText?: boolean
}

/** A frame, and then that of each surface which has joined its session. */
export const framesOf = (frame: Frame): Frame[] => [frame, ...(frame.attached ?? [])]
