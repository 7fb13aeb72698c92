import { basename } from 'node:path'
import { findMods } from '../../engine/loader/find-mods.ts'
import { loadMod } from '../../engine/loader/load-mod.ts'
import type { LogEntry } from '../../engine/protocol/log.ts'
import { Problem } from '../../engine/protocol/problem.ts'
import { MODELLED_VERSION, SURFACES } from '../../engine/protocol/surface.ts'
import { counted } from '../../engine/wording/counted.ts'
import manifest from '../../package.json' with { type: 'json' }
import { paint } from '../output/colors.ts'
import { describeProblem, safeText } from '../output/describe-problem.ts'
import { progressBar } from '../output/progress-bar.ts'
import { type Headless, openHeadless } from '../headless/open-headless.ts'
import type { Check, CheckResult } from './check.ts'
import { type ClaudeBuild, openClaude } from './claude/claude-build.ts'
import { loadPty } from './claude/real-terminal.ts'
import { compareSessions } from './compare-sessions.ts'
import { compareTerminal } from './compare-terminal.ts'
import { compareTests } from './compare-tests.ts'
import { compareTrees } from './compare-trees.ts'
import { compareValidate } from './compare-validate.ts'
import { checkReport } from './report.ts'
import { type StoryTree, storyTrees } from './story-trees.ts'

export type VerifyOptions = {
  path: string
  claude: string
  checks: readonly Check[]
  story?: string
  onLog(entry: LogEntry): void
}

async function withHeadless<Result>(work: (headless: Headless) => Promise<Result>): Promise<Result> {
  const headless = openHeadless()
  return work(headless).finally(headless.close)
}

const treesOf = (root: string, { checks, onLog }: VerifyOptions): Promise<StoryTree[]> =>
  withHeadless(async headless =>
    storyTrees(headless, await loadMod(root), checks.includes('trees') ? SURFACES : ['terminal'], onLog),
  )

function sessionsOf(build: ClaudeBuild, root: string, { story, onLog }: VerifyOptions): Promise<CheckResult> {
  const { update: onProgress, clear } = progressBar('sessions')
  return withHeadless(async headless =>
    compareSessions(build, await loadMod(root), { headless, story, onLog, onProgress }),
  ).finally(clear)
}

async function* checkMod(
  build: ClaudeBuild,
  root: string,
  options: VerifyOptions,
): AsyncGenerator<[Check, CheckResult]> {
  const bar = progressBar('drawings')
  let played: Promise<StoryTree[]> | undefined
  const trees = (): Promise<StoryTree[]> => (played ??= treesOf(root, options))
  const run: Record<Check, () => Promise<CheckResult>> = {
    validate: () => compareValidate(build, root),
    tests: () => compareTests(build, root),
    trees: async () => compareTrees(build, await trees()),
    terminal: async () => compareTerminal(build, await trees(), bar.update).finally(bar.clear),
    sessions: () => sessionsOf(build, root, options),
  }
  for (const check of options.checks) yield [check, await run[check]()]
}

function conclusion(mismatches: number, unplayed: number, version: string): string {
  const lines = [
    mismatches > 0 && paint('red', `modstage and Claude Code ${version} disagree in ${counted(mismatches, 'place')}.`),
    mismatches > 0 &&
      (version === MODELLED_VERSION
        ? 'Claude Code is right. Please report the diffs above as a bug in modstage.'
        : `Claude Code is right. modstage models ${MODELLED_VERSION}, so look for a newer modstage.`),
    unplayed > 0 && paint('red', `The stories of ${counted(unplayed, 'mod')} could not be played.`),
  ].filter(Boolean)
  return lines.join('\n') || paint('green', `modstage agrees with Claude Code ${version}.`)
}

/** Holds modstage's answers for each mod against a real build, printing as it goes. Resolves with the exit code. */
export async function verify(options: VerifyOptions): Promise<number> {
  const roots = findMods(options.path)
  if (options.checks.includes('terminal') || options.checks.includes('sessions')) await loadPty()
  const build = await openClaude(options.claude)
  let [mismatches, unplayed] = [0, 0]
  try {
    console.log(`modstage ${manifest.version}, which models Claude Code ${MODELLED_VERSION}`)
    console.log(safeText(`Claude Code ${build.version}, at ${build.file}`))
    for (const root of roots) {
      console.log(`\n${paint('bold', safeText(basename(root)))}`)
      try {
        for await (const [check, result] of checkMod(build, root, options)) {
          console.log(checkReport(check, result))
          mismatches += result.mismatches.length
        }
      } catch (error) {
        // One broken mod or story does not hide the others.
        if (!(error instanceof Problem) || error.exitCode !== 1) throw error
        console.log(
          `  ${paint('red', '✗')} ${'stories'.padEnd(9)} ${describeProblem(error).replaceAll('\n', '\n    ')}`,
        )
        unplayed++
      }
    }
  } finally {
    build.close()
  }
  console.log(`\n${conclusion(mismatches, unplayed, build.version)}`)
  return mismatches + unplayed > 0 ? 1 : 0
}
