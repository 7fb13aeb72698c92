import type { MissingFixture } from '../../engine/protocol/log.ts'
import type { LoadedStory } from '../../engine/protocol/story.ts'
import { type Surface, SURFACES } from '../../engine/protocol/surface.ts'
import type { SessionOptions } from '../../engine/session/session-contract.ts'
import { Examiner } from './examine.ts'
import type { Finding } from './finding.ts'
import { Ledger } from './ledger.ts'
import { readSilence } from './silence.ts'
import { type Bench, StoryAudit } from './story-audit.ts'

export type AuditOptions = Pick<SessionOptions, 'host' | 'measure' | 'mod' | 'grants' | 'onLog'> & {
  stories: LoadedStory[]
  surfaces?: readonly Surface[]
  signal?: AbortSignal
  /** A call that the stories have no fixture for, each time that it is made with clean text. */
  onUnanswered?(call: MissingFixture): void
  /** `frames` is how many drawings have been laid out and checked so far. */
  onProgress?(done: number, total: number, frames: number): void
}

/** The terminal comes first, so that a cause which it shows is reported from the surface that is recorded. */
export const takesOf = (stories: LoadedStory[], surfaces: readonly Surface[] = SURFACES): [LoadedStory, Surface][] =>
  SURFACES.filter(surface => surfaces.includes(surface)).flatMap(surface =>
    stories
      .filter(story => story.surfaces?.includes(surface) ?? true)
      .map((story): [LoadedStory, Surface] => [story, surface]),
  )

/** Plays each story over widths, seats, themes and surfaces, and gives one finding for each cause, errors first. */
export async function auditMod({
  stories,
  surfaces,
  onProgress,
  onUnanswered,
  grants,
  ...options
}: AuditOptions): Promise<Finding[]> {
  let isClean = true
  const bench: Bench = {
    ...options,
    onLog(entry) {
      if (isClean && entry.type === 'missing-fixture') onUnanswered?.(entry)
      options.onLog?.(entry)
    },
    // A story is played many times over, so nothing real may run.
    grants: grants && { cwd: grants.cwd, allow: [], recorded: new Map() },
    examiner: new Examiner(options.measure),
    ledger: new Ledger(),
    endings: new Set(),
    dirtied: new Set(),
    isSilenced: readSilence(options.mod),
  }
  const audits = takesOf(stories, surfaces).map(([story, surface]) => new StoryAudit(bench, story, surface))
  const jobs = [...audits.map(audit => () => audit.run()), ...audits.map(audit => () => audit.runDirty())]
  for (const [index, job] of jobs.entries()) {
    isClean = index < audits.length
    await job()
    onProgress?.(index + 1, jobs.length, bench.examiner.layouts)
  }
  return bench.ledger.findings(options.mod.name)
}
