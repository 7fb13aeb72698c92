import type { Component } from './component.ts'
import type { SiteId } from './frame.ts'
import type { NodePath } from './node-path.ts'
import type { Surface } from './surface.ts'
import type { WorldFixture } from './world-fixture.ts'

export type AppSurface = Exclude<Surface, 'terminal'>

export type CellPair = [column: number, row: number]

/** Which of several elements with one key, counted from 1. A Button with no key has its label for one. */
export type Nth = { nth?: number }

export type Place =
  /** A cell of the body of the story's site. */
  | CellPair
  /** An element: its middle, or a `cell` counted from its top left. */
  | ({ key: string; cell?: CellPair } & Nth)
  | { text: string }
  /** A cell of any site's body. `path` is the element that a browser found there. */
  | { site: SiteId; cell: CellPair; path?: NodePath }

/** What a Client reads of the app's window. */
export type WindowState = { isWindowFocused?: boolean; isMotionReduced?: boolean }

export type Sizes = { columns?: number; rows?: number; dockColumns?: number; paneColumns?: number }

export type Expectation = {
  text?: string
  noText?: string
  key?: string
  noKey?: string
  /** The key of the control under the focus ring, or whether the story's site has the keyboard. */
  focused?: string | boolean
  /** The rows that the story's site is scrolled by. */
  offset?: number
}

/** A tool call of a made-up turn. `output` is what the model reads, and `result` the tool's own record. */
export type ToolCall = {
  tool: string
  input?: Record<string, unknown>
  output?: string
  result?: unknown
  error?: string
}

export const EFFORTS = ['low', 'medium', 'high', 'xhigh', 'max'] as const
type Effort = (typeof EFFORTS)[number]

/** What the model does with a prompt. With `pause`, the turn is left in its last call, until the next turn begins. */
export type TurnScript = { calls?: ToolCall[]; reply?: string; pause?: 'running' | 'asking'; effort?: Effort }

/** Each kind of step as a story writes it, under the name of the field that tells it from the others. */
export type StepForms = {
  command: { command: string }
  prompt: { prompt: string } & TurnScript
  /** Plays the story's transcript up to the end of this turn, counted from 1. */
  turn: { turn: number }
  advance: { advance: number }
  event: { event: string; input?: unknown }
  /** With `link`, the link of that address in the Markdown with this key. */
  press: { press: string; link?: string } & Nth
  input: { input: string; text: string; submit?: boolean } & Nth
  select: { select: string; value: string } & Nth
  focus: { focus: ({ key: string } & Nth) | { site: SiteId } | 'prompt' }
  answer: { answer: string }
  tick: { tick: string }
  dismiss: { dismiss: string }
  showPane: { showPane: string }
  closePane: { closePane: string }
  toggleBand: { toggleBand: true }
  wheel: { wheel: number; at?: Place }
  /** Scrolls an element into view, as the engine does for the focus ring: no hook hears it. */
  reveal: { reveal: ({ key: string } & Nth) | { text: string } | { site: SiteId; path: NodePath } }
  /** With `null`, the pointer leaves the window. */
  hover: { hover: Place | null }
  click: { click: Place }
  drag: { drag: [from: Place, to: Place] }
  down: { down: Place }
  up: { up: Place }
  key: { key: string }
  /** With `into`, at the end of the Input with that key, whoever has the keyboard. */
  type: { type: string; into?: string } & Nth
  paste: { paste: string }
  /** Hands a Client a pointer event in its own cells. */
  pointer: { client: string; pointer: Record<string, unknown> }
  /** Posts to the mod as that Client. */
  post: { client: string; post: unknown }
  window: { window: WindowState }
  resize: { resize: [columns: number, rows: number] | Sizes }
  mount: { mount: Component; props?: Record<string, unknown>; requestId?: string }
  redraw: { redraw: Component }
  /** Loads the mod afresh, as Claude Code does on a save. */
  reload: { reload: true }
  /** Another surface joins the session, or leaves it. */
  attach: { attach: AppSurface }
  detach: { detach: AppSurface }
  exit: { exit: true }
  /** Lays these fields over the story's world from here on. */
  world: { world: WorldFixture }
  expect: { expect: Expectation }
  snapshot: { snapshot: string }
}

export type StepKind = keyof StepForms

/** A step as a story writes it. With `on`, it is played on those surfaces only. `from` names an attached one to do it on. */
export type Step = StepForms[StepKind] & { on?: Surface | Surface[]; from?: AppSurface }

export const playsOn = ({ on }: Step, surface: Surface): boolean => on === undefined || [on].flat().includes(surface)

/** What a line sent from the prompt comes to. */
export function stepOfPrompt(text: string): Step {
  const line = text.trim()
  return line.startsWith('/') ? { command: line.slice(1) } : { prompt: line }
}
