// What the page shows of an audit and of a comparison of snapshots. The commands' own results have these fields and more.
import type { SiteId } from '../../engine/protocol/frame.ts'
import type { NodePath } from '../../engine/protocol/node-path.ts'
import type { SourcePlace } from '../../engine/protocol/problem.ts'
import type { Surface, Theme } from '../../engine/protocol/surface.ts'
import type { FileCoverage } from './coverage.ts'
import type { Settings } from './setup.ts'
import type { Timeline } from './timeline.ts'

export type Finding = {
  rule: string
  severity: 'error' | 'warning'
  message: string
  widths: string
  fix?: string
  place?: SourcePlace
  surfaces: Surface[]
  /** The rest say how to bring its frame about, and where to look in it. */
  story: string
  surface: Surface
  theme: Theme
  settings: Settings
  timeline: Timeline
  site?: SiteId
  path?: NodePath
}

export type AuditReport = { findings: Finding[]; coverage: FileCoverage[] }

/** A snapshot that does not match its baseline. A fault is never acceptable. */
export type Change = {
  id: string
  mod: string
  story: string | null
  surface: Surface | null
  theme?: Theme
  step?: string
  status: string
  reason: string | null
  place?: SourcePlace
  trail?: string
  fix?: string
  evidence?: { expectedPng?: string }
  isAcceptable: boolean
}
export type Review = { id: number; summary: string; changes: Change[] }

export type Comparison = {
  diff: { kind: 'same' | 'removed' | 'added' | 'gap'; text: string }[]
  pictures: Partial<Record<'expected' | 'actual' | 'difference', string>>
}
