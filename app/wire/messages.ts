import type { Frame, SiteFrame, SiteId } from '../../engine/protocol/frame.ts'
import type { Cell } from '../../engine/protocol/geometry.ts'
import type { Intent } from '../../engine/protocol/intent.ts'
import type { EventTrace, LogEntry } from '../../engine/protocol/log.ts'
import type { ElementBox, SiteMetrics } from '../../engine/protocol/metrics.ts'
import type { SourcePlace } from '../../engine/protocol/problem.ts'
import type { Step } from '../../engine/protocol/step.ts'
import type { LoadedStory } from '../../engine/protocol/story.ts'
import type { Surface, Theme } from '../../engine/protocol/surface.ts'
import type { Inspection } from '../../engine/session/session-contract.ts'
import type { Permission } from '../../engine/world/world-contract.ts'
import type { FramePatch } from './frame-patch.ts'
import type { Comparison, Finding, Review } from './reports.ts'
import type { Settings, Setup } from './setup.ts'

/** One thing that was done: `steps` on its `surface`, or on all four without one, and `echo` on the other three. */
export type Move = { surface?: Surface; steps: Step[]; echo?: Step[] }
/** What the person did after the story's first `keptSteps`. `position` counts both, and is absent at the end. */
export type Trail = { moves: Move[]; keptSteps?: number; position?: number }

export type Excerpt = { place: SourcePlace; firstLine: number; lines: string[] }
export type Trouble = { message: string; place?: SourcePlace; fix?: string; excerpt?: Excerpt }

export type StoryLabel = Pick<LoadedStory, 'name' | 'origin'>
/** `stories` is absent until the mod has been read. */
export type ShelfMod = { id: string; stories?: StoryLabel[] }
export type Shelf = { mods: ShelfMod[]; open?: string; cwd?: string; allow: Permission[] }

/** The open story, with the page's settings applied. */
export type Scene = {
  mod: string
  root: string
  story: Omit<LoadedStory, 'world'>
  theme: Theme
  userConfig: Record<string, unknown>
  /** Whether `Setup.turn` can pace the transcript: it cannot when the story does so itself. */
  hasTurns: boolean
}

export type LogLine = LogEntry & { id: number; surface: Surface }

/** One wheel tick or scrolling key, and what came of it. */
export type ScrollRecord = {
  surface: Surface
  gesture: string
  cell?: Cell
  traces: EventTrace[]
  /** In words: each window that moved, and each part that was drawn anew. */
  moved: string[]
  silence?: string
}

/** A site's window over its content and, when asked for, where its elements show now and where they were written. */
export type SiteLayout = { bodyRows: number; contentRows: number; boxes?: ElementBox[]; sources?: SiteFrame['sources'] }

/** What the page can ask for, with each answer. */
export type Requests = {
  layout(request: { surface: Surface; site: SiteId; hasElements: boolean }): SiteLayout | undefined
  excerpt(request: SourcePlace): Excerpt | undefined
  record(request: object): { file: string; name: string }
  audit(request: object): Finding[]
  compare(request: object): Review
  change(request: { id: string }): Comparison
  accept(request: { ids: string[] }): void
}
export type RequestName = keyof Requests

export type ToServer =
  | { type: 'open'; setup: Setup; trail?: Trail }
  | { type: 'intent'; surface: Surface; intent: Intent; isLinked: boolean }
  /** With no `surface`, on all four. */
  | { type: 'step'; step: Step; surface?: Surface }
  | { type: 'resize'; size: Pick<Settings, 'columns' | 'rows' | 'paneColumns'> }
  | { type: 'seek'; position: number }
  | { type: 'restart' }
  | { type: 'clock'; isRunning: boolean }
  | { type: 'list-stories' }
  | { type: 'measured'; id: number; metrics: SiteMetrics }
  | { type: 'request'; id: number; name: RequestName; request: unknown }

export type ToPage =
  | { type: 'shelf'; shelf: Shelf }
  /** `isFresh`: the mod has started again, so the logs are void. */
  | { type: 'scene'; scene: Scene; isFresh: boolean }
  | { type: 'trail'; trail: Trail }
  | { type: 'frame'; patch: FramePatch }
  | { type: 'trouble'; trouble?: Trouble }
  /** A step that this surface could not play. */
  | { type: 'missed'; surface: Surface; text?: string }
  | { type: 'notice'; text: string }
  | { type: 'log'; lines: LogLine[] }
  | { type: 'inspection'; surface: Surface; inspection: Inspection }
  | { type: 'scrolls'; records: ScrollRecord[] }
  | { type: 'measure'; id: number; site: SiteFrame; frame: Frame }
  | { type: 'progress'; job: RequestName; share: number }
  | { type: 'answer'; id: number; answer?: unknown; trouble?: Trouble }
