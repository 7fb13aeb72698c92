import { readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import { parseArgs } from 'node:util'
import { PACKAGE_FOLDER } from '../../app/headless/package-folder.ts'
import { type ClaudeBuild, openClaude } from '../../app/verify/claude/claude-build.ts'
import { copyMod } from '../../app/verify/claude/copy-mod.ts'
import { runRealTests } from '../../app/verify/claude/real-tests.ts'
import { Problem } from '../../engine/protocol/problem.ts'
import { MODELLED_VERSION } from '../../engine/protocol/surface.ts'
import { probeRecording } from './probes.ts'
import type { Recording } from './recording.ts'
import { shadersRecording } from './shaders.ts'
import { sizesRecording } from './sizes.ts'
import { storyRecording } from './stories.ts'
import { treesRecording } from './trees.ts'
import { validateRecording } from './validate.ts'

const USAGE = 'node scripts/record-conformance.mjs --claude PATH [--check] [PART_OF_A_NAME...]'
const FIXTURES = join(PACKAGE_FOLDER, 'tests', 'fixtures')
const TERMINAL = join(FIXTURES, 'terminal')
const LIVE = join(FIXTURES, 'live')
/** Mods whose tests state their own expectations. They are run, and there is nothing to write. */
const SUITES: Record<string, (test: string) => boolean> = {
  trees: () => true,
  engine: () => true,
  'must-fail': test => test.includes('pass: '),
}

const nameOf = (path: string): string => relative(FIXTURES, path).replaceAll('\\', '/')

/** Keeps a line as it was written when only its JSON escapes differ, so that a diff shows changes alone. */
function unlessSame(before: string | undefined, after: string): string {
  const unescaped = before?.replace(/"(?:[^"\\]|\\.)*"/g, text => JSON.stringify(JSON.parse(text)))
  return before !== undefined && unescaped === after ? before : after
}

function recordings(): Recording[] {
  const mods = join(TERMINAL, 'mods')
  const files = readdirSync(TERMINAL, { recursive: true, encoding: 'utf8' })
    .sort()
    .map(name => join(TERMINAL, name))
  return [
    ...files.filter(file => /\/trees[^/]*\.jsonl$/.test(nameOf(file))).map(treesRecording),
    ...files.filter(file => /^terminal\/stories\/.*\.json$/.test(nameOf(file))).map(file => storyRecording(file, mods)),
    sizesRecording(join(TERMINAL, 'sizes.jsonl'), mods),
    ...readdirSync(LIVE).map(name => probeRecording(join(LIVE, name), join(FIXTURES, 'probe'))),
    shadersRecording(join(FIXTURES, 'recorded', 'shaders.jsonl')),
    validateRecording(join(FIXTURES, 'validate', 'expected.json')),
  ]
}

async function suiteSurprises(
  build: ClaudeBuild,
  suite: string,
  shouldPass: (test: string) => boolean,
): Promise<string[]> {
  const { tests, output } = await runRealTests(build, copyMod(build, join(FIXTURES, suite)))
  if (tests.length === 0) return [output]
  return tests
    .filter(({ name, passed }) => passed !== shouldPass(name))
    .map(({ name, reason }) => `${name}: ${reason || 'passed'}`)
}

async function main(): Promise<number> {
  const options = { claude: { type: 'string' }, check: { type: 'boolean' } } as const
  const { values, positionals } = parseArgs({ options, allowPositionals: true })
  if (values.claude === undefined) throw new Problem(`usage: ${USAGE}`)
  const isWanted = (name: string): boolean => positionals.length === 0 || positionals.some(part => name.includes(part))
  const suites = Object.entries(SUITES).filter(([suite]) => isWanted(`${suite}/tests`))
  const files = recordings().filter(({ file }) => isWanted(nameOf(file)))
  if (suites.length + files.length === 0)
    throw new Problem(`Nothing in tests/fixtures is named like ${positionals.join(' or ')}`)

  const build = await openClaude(values.claude)
  console.log(`Recording Claude Code ${build.version}. The data is from ${MODELLED_VERSION}.`)
  let isDifferent = false
  for (const [suite, shouldPass] of suites) {
    const surprises = await suiteSurprises(build, suite, shouldPass)
    console.log([`${surprises.length > 0 ? 'differs' : 'same   '}  ${suite}/tests`, ...surprises].join('\n           '))
    isDifferent ||= surprises.length > 0
  }
  for (const { file, record } of files) {
    const before = readFileSync(file, 'utf8').split('\n')
    const after = (await record(build)).split('\n').map((line, index) => unlessSame(before[index], line))
    const changed = after.filter((line, index) => line !== before[index]).length
    console.log(changed > 0 ? `differs  ${nameOf(file)} (${changed} lines)` : `same     ${nameOf(file)}`)
    isDifferent ||= changed > 0
    if (changed === 0 || values.check) continue
    writeFileSync(`${file}.new`, after.join('\n'))
    renameSync(`${file}.new`, file)
  }
  return values.check && isDifferent ? 1 : 0
}

// Exiting ends every process that the build has started.
process.exit(
  await main().catch((error: unknown) => {
    console.error(error instanceof Problem ? [error.message, error.fix].filter(Boolean).join('\n') : error)
    return 2
  }),
)
