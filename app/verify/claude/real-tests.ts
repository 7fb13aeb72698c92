import type { ClaudeBuild } from './claude-build.ts'

export type RealTest = { file: string; name: string; passed: boolean; reason: string }

const FILE_LINE = /^(\S.*\.test\.[jt]sx?):$/
const VERDICT_LINE = /^\((pass|fail)\) (.*?)(?: \[[\d.]+m?s\])?$/

/** Reads what `claude plugin test` prints: a file's name, then a line for each test, with its error indented below. */
function readTestReport(report: string): RealTest[] {
  const tests: RealTest[] = []
  let file = ''
  for (const line of report.split(/\r?\n/)) {
    const [, verdict, name = ''] = VERDICT_LINE.exec(line) ?? []
    const last = tests.at(-1)
    if (verdict) tests.push({ file, name, passed: verdict === 'pass', reason: '' })
    else if (line.startsWith('  ') && last?.reason === '') last.reason = line.trim()
    else file = FILE_LINE.exec(line)?.[1]?.replaceAll('\\', '/') ?? file
  }
  return tests
}

/** `output` is for when no test ran, and says why. */
export async function runRealTests(build: ClaudeBuild, folder: string): Promise<{ tests: RealTest[]; output: string }> {
  const { stdout, stderr } = await build.run(['plugin', 'test', folder])
  const output = `${stdout}\n${stderr}`.trim()
  return { tests: readTestReport(output), output }
}
