import { availableParallelism } from 'node:os'
import { findMods } from '../../engine/loader/find-mods.ts'
import { loadMod } from '../../engine/loader/load-mod.ts'
import { Problem } from '../../engine/protocol/problem.ts'
import { loadStories } from '../../engine/stories/load-stories.ts'
import { paint } from '../output/colors.ts'
import { describeProblem, safeText } from '../output/describe-problem.ts'
import { progressBar } from '../output/progress-bar.ts'
import { inLanes } from '../headless/in-lanes.ts'
import { openHeadless, type Headless } from '../headless/open-headless.ts'
import { auditMod, type AuditOptions, takesOf } from './audit-mod.ts'
import type { Finding } from './finding.ts'
import { printFinding, summarise } from './report.ts'

export type AuditCommand = Pick<AuditOptions, 'surfaces' | 'grants' | 'onLog'> & {
  path: string
  grep?: RegExp
  isStrict: boolean
  isJson: boolean
}

const MOST_LANES = 4

/** A mod that cannot be audited does not stop the others. One that modstage cannot run at all does. */
async function orProblem<Result>(work: Promise<Result>): Promise<Result | Problem> {
  return work.catch((error: unknown) => {
    if (error instanceof Problem && error.exitCode === 1) return error
    throw error
  })
}

/** Audits each mod under `path`, prints the findings, and gives the exit code. */
export async function runAudit({ path, grep, isStrict, isJson, ...options }: AuditCommand): Promise<number> {
  const folders = findMods(path)
  const first = openHeadless()
  const lanes = [first]
  const bar = progressBar('passes')
  const findings: Finding[] = []
  const problems: Problem[] = []
  const report = (result: Finding[] | Problem): void => {
    bar.clear()
    if (result instanceof Problem) {
      problems.push(result)
      process.stderr.write(`${paint('red', 'error', process.stderr)} ${describeProblem(result)}\n\n`)
    } else {
      findings.push(...result)
      for (const finding of result) printFinding(finding, isJson)
    }
  }
  const read = async (folder: string) => {
    const mod = await loadMod(folder)
    const all = await loadStories({ host: first.host, measure: first.measure, mod })
    const stories = all.filter(
      story => (!grep || story.name.search(grep) >= 0) && takesOf([story], options.surfaces).length > 0,
    )
    return { mod, stories, done: 0, frames: 0 }
  }

  const cast: Awaited<ReturnType<typeof read>>[] = []
  const sum = (count: (each: (typeof cast)[number]) => number): number =>
    cast.reduce((total, each) => total + count(each), 0)
  try {
    for (const folder of folders) {
      const reading = await orProblem(read(folder))
      if (reading instanceof Problem) report(reading)
      else if (reading.stories.length > 0) cast.push(reading)
    }
    if (cast.length === 0 && problems.length === 0) {
      throw new Problem('No story is selected', { fix: 'Loosen --grep or --surface.', exitCode: 2 })
    }
    for (const { advice } of cast.flatMap(({ stories }) => stories)) {
      if (advice) process.stderr.write(`${safeText(advice)}\n\n`)
    }
    // Each take is played clean, and then dirty.
    const total = sum(({ stories }) => 2 * takesOf(stories, options.surfaces).length)
    const audit = (each: (typeof cast)[number], { host, measure }: Headless): Promise<Finding[] | Problem> => {
      const onProgress = (done: number, _total: number, frames: number): void => {
        Object.assign(each, { done, frames })
        bar.update(
          sum(one => one.done),
          total,
        )
      }
      return orProblem(auditMod({ ...options, mod: each.mod, stories: each.stories, host, measure, onProgress }))
    }
    while (lanes.length < Math.min(cast.length, availableParallelism(), MOST_LANES))
      lanes.push(openHeadless(first.camera))
    bar.update(0, total)
    await inLanes(cast, lanes, audit, report)
  } finally {
    bar.clear()
    await Promise.all(lanes.map(lane => lane.close()))
  }

  const scope = { stories: sum(({ stories }) => stories.length), frames: sum(({ frames }) => frames) }
  const unaudited = problems.length > 0 ? ` ${problems.length} of ${folders.length} mods could not be audited.` : ''
  if (!isJson) process.stdout.write(`${summarise(findings, scope)}${unaudited}\n`)
  return problems.length > 0 || findings.some(({ severity }) => isStrict || severity === 'error') ? 1 : 0
}
