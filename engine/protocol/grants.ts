import type { RecordedWorld } from './world-fixture.ts'

export type Permission = 'process' | 'net' | 'write'
/** What gives a mod real answers. */
export type Grant = 'cwd' | 'process' | 'net'

/** All that a call would really do. A secret of the environment's is in it by its stand-in. */
export type CallDetails =
  | { kind: 'process'; argv: string[]; cwd: string; env: Record<string, string | undefined>; input: string }
  | { kind: 'request'; method: string; url: string; headers: Record<string, string>; body: string }

/** `perform` does it, whatever is granted, and gives its answer as a fixture that is not yet redacted. */
export type RealCall = { details: CallDetails; perform(): Promise<RecordedWorld> }

/** The grants that a recording was made with. */
export const grantsOf = ({ cwd, process, http }: RecordedWorld = {}): Grant[] =>
  (['cwd', 'process', 'net'] as const).filter(grant => ({ cwd, process, net: http })[grant] !== undefined)

/** What the user lets a mod reach. One object serves all of a mod's sessions, so that a real effect happens once. */
export type Grants = {
  cwd?: string
  allow: Permission[]
  /** Results of granted effects, which other surfaces and replays get in place of a second run. */
  recorded: Map<string, Promise<unknown>>
  /** Read at each call. While true, a call gets its recorded result or is treated as not granted: nothing new is run. */
  isReplaying?: boolean
  /** Told of each real path that a mod reads, lists or looks for, in its own folder or in `cwd`, but for those it changed. */
  onRead?(realPath: string): void
  /** Told of each process and request that has no answer, by its summary, for a person to allow. */
  onUnanswered?(summary: string, call: RealCall): void
}
