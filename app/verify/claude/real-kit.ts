import type { Component } from '../../../engine/protocol/component.ts'
import { Problem } from '../../../engine/protocol/problem.ts'
import type { Surface } from '../../../engine/protocol/surface.ts'
import type { ClaudeBuild } from './claude-build.ts'
import { runRealTests } from './real-tests.ts'
import { verifyAsset, writeStandInMod } from './stand-in-mod.ts'

export type KitCase = { surface: Surface; component: Component; props: Record<string, unknown>; tree: unknown }

/** The cases travel as a module's source, and Claude Code limits the size of one. */
const BATCH_CHARACTERS = 400_000

function batches(cases: readonly KitCase[]): string[][] {
  const found: string[][] = []
  let room = 0
  for (const { surface, component, props, tree } of cases) {
    const text = JSON.stringify({ surface, component, props, tree })
    if (text.length > room) {
      found.push([])
      room = BATCH_CHARACTERS
    }
    found.at(-1)?.push(text)
    room -= text.length
  }
  return found
}

/** Has the real test kit mount each tree. For each, the reason that it was refused, or undefined. */
export async function judgeInRealKit(build: ClaudeBuild, cases: readonly KitCase[]): Promise<(string | undefined)[]> {
  const reasons: (string | undefined)[] = []
  for (const batch of batches(cases)) {
    const folder = writeStandInMod(build, verifyAsset('kit-hooks.js'), {
      'hooks/cases.js': `export const cases = [\n${batch.join(',\n')}\n]\n`,
      'tests/kit.test.ts': verifyAsset('kit-tests.js'),
    })
    const { verdicts, output } = await runRealTests(build, folder)
    for (const index of batch.keys()) {
      const verdict = verdicts.find(({ name }) => name === `case ${index}`)
      if (!verdict || verdict.reason.includes('did not load')) {
        throw new Problem(`Claude Code's test kit did not judge the trees. It printed:\n${output.slice(0, 1000)}`, {
          fix: 'If this version has no `plugin test`, leave the kit out with --skip tests,trees.',
          exitCode: 2,
        })
      }
      reasons.push(verdict.passed ? undefined : verdict.reason)
    }
  }
  return reasons
}
