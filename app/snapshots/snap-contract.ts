import type { Grants } from '../../engine/protocol/grants.ts'
import type { LogEntry } from '../../engine/protocol/log.ts'
import type { Surface } from '../../engine/protocol/surface.ts'
import type { SnapshotResult } from './snapshot-result.ts'

export type Shard = { index: number; count: number }

export type SnapOptions = {
  /** A mod's folder, a folder of mods, or a marketplace. */
  mod: string
  update?: boolean
  /** Removes obsolete baselines. Not with `surfaces`, `grep` or `shard`. */
  prune?: boolean
  surfaces?: Surface[]
  /** Keeps the stories whose name matches, or the takes with a snapshot whose id does. */
  grep?: RegExp
  shard?: Shard
  /** Fails a PNG from another platform or browser, instead of comparing only the text. */
  requirePixels?: boolean
  /** The share of pixels that may differ, for stories that do not say. */
  threshold?: number
  workers?: number
  /** A seed to shuffle the order with. */
  shuffle?: number
  grants?: Grants
  /** The run's folder in `.modstage/`. */
  runName?: string
  onLog?(entry: LogEntry): void
  onResult?(result: SnapshotResult, progress: { folder: string; done: number; total: number }): void
}

/** One run's results. `folder` holds the files that their `evidence` names. `notes` are about whole mods. */
export type Run = { folder: string; shard?: Shard; results: SnapshotResult[]; notes: string[] }
