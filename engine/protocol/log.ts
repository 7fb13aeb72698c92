import type { Fields } from './fields.ts'
import type { Component } from './component.ts'
import type { Fault } from './fault.ts'
import type { Grant } from './grants.ts'
import type { SourcePlace } from './problem.ts'
import type { WorldFixture } from './world-fixture.ts'

export type DebugLine = { type: 'debug'; category: string; level: 'debug' | 'warn' | 'error'; text: string }

export type HookRun = {
  plugin: string
  /** Real milliseconds in the hook itself. Never part of a snapshot. */
  ms: number
  calledNext: boolean
  failed: boolean
  place?: SourcePlace
}

/** One event's way through the hook chain. */
export type EventTrace = {
  type: 'event'
  event: string
  input: Fields
  /** Abridged for `ui.render`, whose whole tree is in the frame. */
  result?: Fields | null
  error?: string
  /** The plugin whose `$` call raised it; absent when the engine did. */
  origin?: string
  hooks: HookRun[]
  reachedFloor: boolean
}

/** A `$` call that the story's world has no answer for, with the `world` entry that would answer it. */
export type MissingFixture = {
  type: 'missing-fixture'
  event: string
  summary: string
  world: WorldFixture
  /** A stub made up an answer. Without this, the call failed. */
  isStubbed?: true
  /** The call, when traced. */
  place?: SourcePlace
  /** The fixture or recording that is most like it, worded as `summary` is. */
  nearest?: string
  /** What `render --record` needs to give it a real answer. Absent when nothing can. */
  recordWith?: Grant[]
}

/** A tree as the validator was given it. Sent only when traced, for `verify` to hand to Claude Code. */
export type RefusedTree = { type: 'refused-tree'; component: Component; props: Record<string, unknown>; tree: unknown }

export type LogEntry = DebugLine | EventTrace | MissingFixture | RefusedTree | { type: 'fault'; fault: Fault }
