import { availableParallelism } from 'node:os'
import { loadMod } from '../../engine/loader/load-mod.ts'
import type { LoadedMod } from '../../engine/loader/loaded-mod.ts'
import type { MissingFixture } from '../../engine/protocol/log.ts'
import { Problem } from '../../engine/protocol/problem.ts'
import type { LoadedStory } from '../../engine/protocol/story.ts'
import { loadStories } from '../../engine/stories/load-stories.ts'
import type { Camera } from '../headless/browser/camera.ts'
import { inLanes } from '../headless/in-lanes.ts'
import { type Headless, openHeadless } from '../headless/open-headless.ts'
import { describeUnanswered } from '../output/describe-unanswered.ts'
import type { FileCoverage } from '../wire/coverage.ts'
import { auditMod, type AuditOptions, PASSES, takesOf } from './audit-mod.ts'
import type { Finding } from './finding.ts'

export type RunAuditOptions = Pick<
  AuditOptions,
  'surfaces' | 'grants' | 'onLog' | 'seed' | 'isExploring' | 'isCounting'
> & {
  grep?: RegExp
  /** A browser that other work shares. */
  camera?: Camera
  /** A mod's findings, or why it could not be audited, in the order of the mods. */
  onResult?(result: Finding[] | Problem): void
  onProgress?(done: number, total: number): void
}

/** `notes` say why a mod drew nothing, and which calls had no fixture. */
export type AuditRun = {
  findings: Finding[]
  problems: Problem[]
  notes: string[]
  /** Empty unless `isCounting`. */
  coverage: FileCoverage[]
  mods: number
  stories: number
  frames: number
}

type Member = {
  mod: LoadedMod
  stories: LoadedStory[]
  done: number
  frames: number
  notes: Set<string>
  coverage?: FileCoverage[]
}

const MOST_LANES = 4

export const hasFailedAudit = ({ problems, findings }: AuditRun, isStrict: boolean): boolean =>
  problems.length > 0 || findings.some(({ severity }) => isStrict || severity === 'error')

/** A mod that cannot be audited does not stop the others. One that modstage cannot run at all does. */
async function orProblem<Result>(work: Promise<Result>): Promise<Result | Problem> {
  return work.catch((error: unknown) => {
    if (error instanceof Problem && error.exitCode === 1) return error
    throw error
  })
}

/** Audits the mod in each of these folders. */
export async function runAudit(
  folders: string[],
  { grep, camera, onResult, onProgress, ...options }: RunAuditOptions,
): Promise<AuditRun> {
  const first = openHeadless(camera)
  const lanes = [first]
  const findings: Finding[] = []
  const problems: Problem[] = []
  const report = (result: Finding[] | Problem): void => {
    if (result instanceof Problem) problems.push(result)
    else findings.push(...result)
    onResult?.(result)
  }
  const read = async (folder: string): Promise<Member> => {
    const mod = await loadMod(folder)
    const all = await loadStories({ host: first.host, measure: first.measure, mod })
    const stories = all.filter(
      story => (!grep || story.name.search(grep) >= 0) && takesOf([story], options.surfaces).length > 0,
    )
    return { mod, stories, done: 0, frames: 0, notes: new Set(stories.flatMap(({ advice }) => advice ?? [])) }
  }

  const cast: Member[] = []
  const sum = (count: (each: Member) => number): number => cast.reduce((total, each) => total + count(each), 0)
  try {
    for (const folder of folders) {
      const reading = await orProblem(read(folder))
      if (reading instanceof Problem) report(reading)
      else if (reading.stories.length > 0) cast.push(reading)
    }
    if (cast.length === 0 && problems.length === 0) {
      throw new Problem('No story is selected', { fix: 'Loosen --grep or --surface.', exitCode: 2 })
    }
    const total = sum(({ stories }) => PASSES * takesOf(stories, options.surfaces).length)
    const audit = (each: Member, { host, measure }: Headless): Promise<Finding[] | Problem> => {
      const { mod, stories, notes } = each
      const onUnanswered = (call: MissingFixture): void =>
        void notes.add(`${mod.name}: ${describeUnanswered([call]).join()}`)
      const onPass = (done: number, _total: number, frames: number): void => {
        Object.assign(each, { done, frames })
        onProgress?.(
          sum(one => one.done),
          total,
        )
      }
      const audited = auditMod({ ...options, mod, stories, host, measure, onUnanswered, onProgress: onPass })
      return orProblem(audited.then(({ findings: found, coverage }) => ((each.coverage = coverage), found)))
    }
    while (lanes.length < Math.min(cast.length, availableParallelism(), MOST_LANES))
      lanes.push(openHeadless(first.camera))
    onProgress?.(0, total)
    await inLanes(cast, lanes, audit, report)
  } finally {
    await Promise.all(lanes.map(lane => lane.close()))
  }
  return {
    findings,
    problems,
    notes: cast.flatMap(({ notes }) => [...notes]),
    coverage: cast.flatMap(({ coverage }) => coverage ?? []),
    mods: folders.length,
    stories: sum(({ stories }) => stories.length),
    frames: sum(({ frames }) => frames),
  }
}
