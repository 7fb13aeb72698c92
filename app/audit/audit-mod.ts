import type { CodeCounts } from '../../engine/host/process/count-code.ts'
import type { Frame } from '../../engine/protocol/frame.ts'
import type { LoadedStory } from '../../engine/protocol/story.ts'
import { type Surface, SURFACES } from '../../engine/protocol/surface.ts'
import type { SessionOptions } from '../../engine/session/session-contract.ts'
import type { FileCoverage } from '../wire/coverage.ts'
import { auditStory } from './audit-story.ts'
import { Causes } from './causes.ts'
import { findingOf } from './describe-cause.ts'
import { Examiner } from './examine.ts'
import { Explorer } from './explore/explore.ts'
import type { Finding } from './finding.ts'
import { playDirty } from './rules/dirty-data.ts'
import { shrink } from './shrink.ts'
import { readSilence } from './silence.ts'
import { type Audit, type Route, Take } from './take.ts'
import type { OutsideCall } from './watch.ts'

export type AuditOptions = Pick<SessionOptions, 'host' | 'measure' | 'mod' | 'grants' | 'onLog'> &
  Pick<Audit, 'onUnanswered'> & {
    stories: LoadedStory[]
    surfaces?: readonly Surface[]
    /** Chooses among moves that are equally new. */
    seed?: number
    isExploring?: boolean
    /** Counts which lines and branches of the mod run. */
    isCounting?: boolean
    signal?: AbortSignal
    /** `frames` is how many drawings have been laid out and checked so far. */
    onProgress?(done: number, total: number, frames: number): void
  }

export type ModAudit = { findings: Finding[]; coverage?: FileCoverage[] }

/** Each take is played as written, explored, played with failing calls, and played dirty. */
export const PASSES = 4

/** The terminal comes first, so that a cause which it shows is reported from the surface that is recorded. */
export const takesOf = (stories: LoadedStory[], surfaces: readonly Surface[] = SURFACES): [LoadedStory, Surface][] =>
  SURFACES.filter(surface => surfaces.includes(surface)).flatMap(surface =>
    stories
      .filter(story => story.surfaces?.includes(surface) ?? true)
      .map((story): [LoadedStory, Surface] => [story, surface]),
  )

/** Plays each story over sizes, seats, themes and surfaces, explores from there, and gives one finding for each cause. */
export async function auditMod(options: AuditOptions): Promise<ModAudit> {
  const { host, mod, stories, surfaces, grants, seed = 0, isExploring = true, isCounting, onProgress } = options
  const audit: Audit = {
    ...options,
    // A story is played many times over, so nothing real may run.
    grants: grants && { cwd: grants.cwd, allow: [], recorded: new Map() },
    examiner: new Examiner(options.measure),
    causes: new Causes(),
    unanswered: new Map(),
    isSilenced: readSilence(mod),
  }
  const takes = takesOf(stories, surfaces).map(([story, surface]) => new Take(audit, story, surface))
  const counts: CodeCounts[] = []
  let done = 0
  async function forEachTake(work: (take: Take) => Promise<void>): Promise<void> {
    for (const take of takes) {
      // Counted in parts, since V8 frees no context while it counts.
      if (isCounting) await host.startCounting()
      await work(take)
      if (isCounting) counts.push(...(await host.stopCounting()))
      onProgress?.(++done, PASSES * takes.length, audit.examiner.layouts)
    }
  }

  const explorer = new Explorer(seed)
  const endings = new Set<string>()
  const ends = new Map<Take, Frame>()
  const calls = new Map<Take, Map<OutsideCall, Route>>()
  const isFirstOfStory = (take: Take, among = takes): boolean =>
    among.find(({ story }) => story === take.story) === take
  const graphical = takes.filter(({ surface }) => surface !== 'terminal')

  await forEachTake(async take => {
    const end = await auditStory(take, endings)
    if (!end) return
    ends.set(take, end)
    explorer.noteSwept(take, end)
  })
  await forEachTake(async take => {
    const end = ends.get(take)
    if (end && isExploring) calls.set(take, await explorer.explore(take, end, isFirstOfStory(take)))
  })
  await forEachTake(async take => {
    const [end, made] = [ends.get(take), calls.get(take)]
    if (end && made) await explorer.failCalls(take, end, made)
  })
  await forEachTake(async take => {
    // The graphical surfaces take the same text, so a story is played dirty in the terminal and on one of them.
    if (ends.has(take) && (isFirstOfStory(take) || isFirstOfStory(take, graphical))) await playDirty(take)
  })

  const findings: Finding[] = []
  for (const cause of audit.causes.list()) findings.push(findingOf(cause, await shrink(cause.sighting)))
  if (!isCounting) return { findings }
  return { findings, coverage: await (await import('./coverage/coverage.ts')).coverageOf(mod, counts) }
}
