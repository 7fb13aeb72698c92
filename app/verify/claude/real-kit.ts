import type { Component } from '../../../engine/protocol/component.ts'
import { Problem } from '../../../engine/protocol/problem.ts'
import type { Surface } from '../../../engine/protocol/surface.ts'
import type { ClaudeBuild } from './claude-build.ts'
import { runRealTests } from './real-tests.ts'
import { verifyAsset, writeStandInMod } from './stand-in-mod.ts'

export type KitCase = { surface: Surface; component: Component; props: Record<string, unknown>; tree: unknown }

const BATCH_CHARACTERS = 1_000_000
/** Claude Code reads no module over 1 MiB, and one character can take six bytes of source. */
const MODULE_CHARACTERS = 170_000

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

/** The cases travel as source, because a test reads no files. */
function casesModules(json: string): Record<string, string> {
  const names = Array.from({ length: Math.ceil(json.length / MODULE_CHARACTERS) }, (_, index) => `part${index}`)
  const parts = names.map((name, index) => {
    const text = json.slice(index * MODULE_CHARACTERS, (index + 1) * MODULE_CHARACTERS)
    return [`hooks/${name}.js`, `export const ${name} = ${JSON.stringify(text)}\n`]
  })
  const imports = names.map(name => `import { ${name} } from './${name}.js'\n`).join('')
  return {
    ...Object.fromEntries(parts),
    'hooks/cases.js': `${imports}export const cases = JSON.parse(${names.join(' + ')})\n`,
  }
}

/** Has the real test kit mount each tree. For each, the reason that it was refused, or undefined. */
export async function judgeInRealKit(build: ClaudeBuild, cases: readonly KitCase[]): Promise<(string | undefined)[]> {
  const reasons: (string | undefined)[] = []
  for (const batch of batches(cases)) {
    const folder = writeStandInMod(build, verifyAsset('kit-hooks.js'), {
      ...casesModules(`[${batch.join()}]`),
      'tests/kit.test.ts': verifyAsset('kit-tests.js'),
    })
    const { tests, output } = await runRealTests(build, folder)
    for (const index of batch.keys()) {
      const verdict = tests.find(({ name }) => name === `case ${index}`)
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
