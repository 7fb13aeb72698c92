import type { Component } from '../../engine/protocol/component.ts'
import type { Frame, SiteFrame, SiteId } from '../../engine/protocol/frame.ts'
import type { Cell, Rect } from '../../engine/protocol/geometry.ts'
import type { CallDetails } from '../../engine/protocol/grants.ts'
import type { Intent } from '../../engine/protocol/intent.ts'
import type { LimitUse } from '../../engine/protocol/limits.ts'
import type { EventTrace, LogEntry, RefusedTree } from '../../engine/protocol/log.ts'
import type { SiteMetrics } from '../../engine/protocol/metrics.ts'
import type { NodePath } from '../../engine/protocol/node-path.ts'
import type { SourcePlace } from '../../engine/protocol/problem.ts'
import type { Step } from '../../engine/protocol/step.ts'
import type { LoadedStory } from '../../engine/protocol/story.ts'
import type { Surface, Theme } from '../../engine/protocol/surface.ts'
import type { WorldFixture } from '../../engine/protocol/world-fixture.ts'
import type { Inspection } from '../../engine/session/session-contract.ts'
import type { Permission } from '../../engine/world/world-contract.ts'
import type { Tiles } from './capture-contract.ts'
import type { FramePatch } from './frame-patch.ts'
import type { Recorded } from './recorded.ts'
import type { AuditReport, Comparison, Review } from './reports.ts'
import type { Setup, Sizes } from './setup.ts'
import type { Timeline, TimelinePatch } from './timeline.ts'

export type Excerpt = { place: SourcePlace; firstLine: number; lines: string[] }
/** `isOfOptions`: the cure is in the page's settings, and not in a file. */
export type Trouble = { message: string; place?: SourcePlace; fix?: string; excerpt?: Excerpt; isOfOptions?: boolean }

export type StoryLabel = Pick<LoadedStory, 'name' | 'origin'>
/** `stories` is absent until the mod has been read. */
export type IndexedMod = { id: string; stories?: StoryLabel[] }
export type Index = { mods: IndexedMod[]; open?: string; cwd?: string; allow: Permission[] }

/** The open story, with the page's settings applied. */
export type Scene = {
  mod: string
  root: string
  story: Omit<LoadedStory, 'world' | 'steps'>
  /** Each of the story's steps, in words. */
  steps: string[]
  theme: Theme
  ownTheme: Theme
  /** As in the manifest, but a sensitive option has `isSet` in place of its `default`. */
  userConfig: Record<string, unknown>
  /** Whether `Setup.turn` can pace the transcript. */
  hasTurns: boolean
}

/** A call that the person may allow once, and the story file that its answer would be kept in. */
export type Offer = { id: string; details: CallDetails; file: string }

/** Of a refused tree, the page is told only how much of each limit it takes. */
export type RefusedUse = { type: 'refused-use'; component: Component; use: LimitUse }
export type LogLine = (Exclude<LogEntry, RefusedTree> | RefusedUse) & { id: number; surface: Surface }

/** In words: each window that moved, and each part that was drawn anew. */
export type Moves = { windows: string[]; parts: string[] }

/** One wheel tick, drag, scrolling key or `$.ui.scroll`, and what came of it. It is sent again if more comes. */
export type ScrollRecord = {
  id: number
  surface: Surface
  gesture: string
  cell?: Cell
  traces: EventTrace[]
  moved: Moves
  /** What the mod's timers moved in the next second. */
  later?: Moves
  /** Why no `ui.scroll` was raised. */
  silence?: string
}

/** An element of a site, by its path or by a cell of the body that it shows in. */
export type ElementQuery = { surface: Surface; site: SiteId } & ({ path: NodePath } | { cell: Cell })
/** `box` is where it shows now, in the body's cells. It is given for the terminal alone: the page has the others. */
export type FoundElement = { path: NodePath; box?: Rect; place?: SourcePlace }

/** What the page can ask for, with each answer. */
export type Requests = {
  rows(request: { surface: Surface; site: SiteId }): { bodyRows: number; contentRows: number } | undefined
  element(request: ElementQuery): FoundElement | undefined
  reveal(request: { surface: Surface; site: SiteId; path: NodePath }): void
  excerpt(request: SourcePlace): Excerpt | undefined
  step(request: Step): void
  record(request: { name: string }): Recorded
  addFixture(request: WorldFixture): Recorded
  offer(request: { summary: string }): Offer
  keep(request: Pick<Offer, 'id'>): Recorded
  audit(request: object): AuditReport
  compare(request: object): Review
  change(request: { review: Review['id']; id: string }): Comparison
  accept(request: { review: Review['id']; ids: string[] }): void
  /** A PNG, in base64. */
  picture(request: Tiles): string
}
export type RequestName = keyof Requests

export type ToServer =
  /** A visit is one entry of the browser's history. What the server says of an earlier one is void. */
  | { type: 'open'; visit: string; setup: Setup; timeline: Timeline }
  | { type: 'setup'; setup: Setup }
  | { type: 'intent'; surface: Surface; intent: Intent; isLinked: boolean }
  | { type: 'resize'; size: Sizes }
  | { type: 'seek'; position: number }
  /** Drops the steps past the timeline's position, so that the clock can run. */
  | { type: 'resume' }
  | { type: 'restart' }
  | { type: 'drop-waits' }
  | { type: 'switches'; isClockRunning: boolean; reloadsInPlace: boolean }
  | { type: 'list-stories' }
  | { type: 'painted' }
  | { type: 'measured'; id: number; metrics: SiteMetrics }
  | { type: 'request'; id: number; name: RequestName; request: unknown }

export type ToPage =
  | { type: 'index'; index: Index }
  /** One of the mod's files has changed, so an audit or a comparison is out of date. */
  | { type: 'saved' }
  /** The mod is starting again, so the logs are void. With `isInPlace`, its world goes on. */
  | { type: 'scene'; visit: string; scene: Scene; isInPlace?: boolean }
  /** The replay is over. Without `hasLoaded` it ran older code, because the latest does not load. */
  | { type: 'started'; hasLoaded: boolean }
  | { type: 'timeline'; visit: string; patch: TimelinePatch }
  | { type: 'frame'; patch: FramePatch }
  | { type: 'trouble'; trouble: Trouble }
  /** How this surface's replay differed from what was done. */
  | { type: 'difference'; surface: Surface; text?: string }
  | { type: 'notice'; text: string }
  | { type: 'log'; lines: LogLine[] }
  | { type: 'inspection'; surface: Surface; inspection: Inspection }
  | { type: 'scrolls'; records: ScrollRecord[] }
  | { type: 'paint' }
  | { type: 'measure'; id: number; site: SiteFrame; frame: Frame }
  | { type: 'progress'; job: RequestName; share: number }
  | { type: 'answer'; id: number; answer?: unknown; trouble?: Trouble }
