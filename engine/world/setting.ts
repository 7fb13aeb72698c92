import type { CallName, InputOf } from '../catalog/calls.ts'
import type { FloorCall } from '../host/host-contract.ts'
import type { DebugLine, MissingFixture } from '../protocol/log.ts'
import type { WorldFixture } from '../protocol/world-fixture.ts'
import type { Fields } from '../protocol/fields.ts'
import type { Clock } from './clock.ts'
import type { Effects } from './effects.ts'
import type { Environment } from './environment.ts'
import type { Fixtures } from './fixtures/fixtures.ts'
import type { WorldOptions } from './world-contract.ts'

export const HOME = '/home/dev'
export const USER_ID = 1000
export const CLAUDE_PID = 4000
export const DEFAULT_MODEL = 'claude-opus-5-6'
export const DEFAULT_NOW = '2026-01-05T09:00:00Z'
export const ENGINE = { plugin: 'engine', tier: 'core' }

/** What `$.plugin.root` gives, in place of a folder that differs from one machine to the next. */
export const shownRoot = ({ name }: { name: string }): string => `${HOME}/mods/${name}`

/** Where and when a story takes place: what every part of the world is built from. */
export type Setting = {
  options: WorldOptions
  /** The story's world, with each `world` step so far laid over it. */
  fixture: WorldFixture
  fixtures: Fixtures
  env: Environment
  clock: Clock
  effects: Effects
  cwd: string
  sessionId: string
  transcriptPath: string
  model: string
  startedAt: number
  /** The files are the sample project's, so `git` has answers. */
  isSampleProject: boolean
  /** What `tool.check` ends in when no hook decides. */
  permission?: 'allow' | 'ask' | 'deny'
  log(category: string, level: DebugLine['level'], text: string): void
  /** Reports a call that has no fixture, once, with the `world` entry that would answer it. */
  missing(
    call: FloorCall,
    summary: string,
    world: WorldFixture,
    more?: Pick<MissingFixture, 'nearest' | 'isStubbed'>,
  ): void
  /** The paths that `$.fs.exists` has not found. */
  soughtPaths: Set<string>
  /** Each is told of a `world` step's own fields, once `fixture` has them. */
  onWorldStep: ((change: WorldFixture) => void)[]
}

/** What the floor does, by event. */
export type Answers = Record<string, (input: Fields, call: FloorCall) => unknown>

/** A call's input has passed its row in the catalog by the time that it reaches the floor. */
type CallAnswers<Names extends string> = {
  [Name in Names]: (input: Name extends CallName ? InputOf<Name> & Fields : Fields, call: FloorCall) => unknown
}

/** Answers for `$` calls, whose results travel as `{ value }`. */
export const asValues = <Names extends string>(answers: CallAnswers<Names>): Answers =>
  Object.fromEntries(
    Object.entries(answers as unknown as Answers).map(([event, answer]) => [
      event,
      (input, call) => {
        const value = answer(input, call)
        return value instanceof Promise ? value.then((settled: unknown) => ({ value: settled })) : { value }
      },
    ]),
  )

/** A failed call has no `code` in Claude Code: the cause is only in the message. */
export const callFailure = ({ plugin, event }: FloorCall, subject: string, outcome: string): Error =>
  new Error(`${plugin ?? 'engine'}: $.${event}(${subject}) ${outcome}`)
