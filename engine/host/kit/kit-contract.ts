import type { Bundle, LoadedMod } from '../../loader/loaded-mod.ts'
import type { Component } from '../../protocol/component.ts'
import type { LogEntry } from '../../protocol/log.ts'
import type { SourcePlace } from '../../protocol/problem.ts'
import type { Step } from '../../protocol/step.ts'
import type { ClientAct } from '../../protocol/story.ts'
import type { Surface } from '../../protocol/surface.ts'

export type TestFileRequest = {
  mod: LoadedMod
  /** Why the mod does not load, when `mod` only stands in for it. */
  loadError?: string
  bundle: Bundle
  /** Tests whose full name does not match are skipped. */
  grep?: RegExp
  /** The first test to run, counted from 0: the one after a test that took the child down. */
  from?: number
  isDebug?: boolean
  /** Reports each `$.ui.mount` with its test's outcome. */
  listsMounts?: boolean
}

export type TestFailure = {
  message: string
  /** The frames that lie in the mod's own files, innermost first. */
  places: SourcePlace[]
  expected?: string
}

/** One `$.ui.mount` of a test. */
export type TestMount = {
  /** Counted from 0 within the test. */
  index: number
  surface: Surface
  component: Component
  requestId: string
  props: Record<string, unknown>
  viewport?: { columns?: number; rows?: number; isFullscreen?: boolean }
  /** The test's `userConfig` values. */
  options?: Record<string, unknown>
  /** Whether a hook drew something, and the mount resolved. */
  isDrawn: boolean
  /** What the test went on to do to the drawing, as a story's steps. */
  acts: (Step | ClientAct)[]
}

export type TestOutcome = {
  name: string
  status: 'pass' | 'fail' | 'skip'
  ms: number
  failure?: TestFailure
  /** One line for each hook that was skipped. */
  reported: string[]
  /** Drawings that left out what is beneath them, unasked. */
  advice: string[]
  mounts?: TestMount[]
}

export type TestFileEvent =
  | { type: 'declared'; names: string[] }
  | { type: 'outcome'; outcome: TestOutcome }
  /** The file did not load, or left a rejection that nothing handled. */
  | { type: 'broken'; stage: 'load' | 'end'; failure: TestFailure }
  | { type: 'print'; text: string }
  | { type: 'log'; entry: LogEntry }

/** What the source rules make of an inline plugin. */
export type InlineScan = { error: string } | Pick<LoadedMod, 'uses' | 'nextTo'>
