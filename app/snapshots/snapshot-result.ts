import { Problem, type SourcePlace } from '../../engine/protocol/problem.ts'
import type { Surface, Theme } from '../../engine/protocol/surface.ts'

export const STATUSES = ['pass', 'fail', 'missing', 'written', 'obsolete', 'error'] as const
export type Status = (typeof STATUSES)[number]

/** Files in the run's folder that show a change, by paths relative to that folder. */
export type Evidence = Partial<
  Record<'expectedText' | 'actualText' | 'expectedPng' | 'actualPng' | 'differencePng', string>
>

/** One line of `snap --json`. `story` and `surface` are null when the mod itself could not be read. */
export type SnapshotResult = {
  id: string
  mod: string
  story: string | null
  surface: Surface | null
  theme?: Theme
  step?: string
  status: Status
  reason: string | null
  /** `skipped`: the PNG is from another platform or browser. `none`: the mod keeps only text. */
  pixels?: 'compared' | 'skipped' | 'none'
  /** The text baseline's format, when that is an earlier one. */
  format?: number
  /** `--prune` removed this obsolete baseline. */
  isRemoved?: true
  /** Each call of the story that had no fixture, in words. */
  unanswered?: string[]
  /** The baseline's path, less `.txt` and `.png`. */
  baseline?: string
  place?: SourcePlace
  trail?: string
  fix?: string
  evidence?: Evidence
}

export const isFailure = ({ status, isRemoved }: SnapshotResult): boolean =>
  status !== 'pass' && status !== 'written' && !isRemoved

export const countSkippedPixels = (results: SnapshotResult[]): number =>
  results.filter(({ status, pixels }) => status === 'pass' && pixels === 'skipped').length

export type Finding = Omit<SnapshotResult, 'id' | 'mod' | 'story' | 'surface'>

/** A `Problem` of a mod's or a take's own is its result. Any other means that modstage cannot run. */
export function asFinding(error: unknown): Finding {
  if (!(error instanceof Problem) || error.exitCode === 2) throw error
  return { status: 'error', reason: error.message, place: error.place, fix: error.fix }
}

const WORDS: Record<Status, string> = {
  pass: 'passed',
  fail: 'failed',
  missing: 'missing',
  written: 'written',
  obsolete: 'obsolete',
  error: 'with errors',
}

/** Such as `12 snapshots: 11 passed, 1 failed`. */
export function summarise(results: SnapshotResult[]): string {
  const count = (status: Status): number => results.filter(result => result.status === status).length
  const shown = STATUSES.filter(status => status === 'pass' || status === 'fail' || count(status) > 0)
  const total = results.length - count('obsolete')
  return `${total} ${total === 1 ? 'snapshot' : 'snapshots'}: ${shown.map(status => `${count(status)} ${WORDS[status]}`).join(', ')}`
}
