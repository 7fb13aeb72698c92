import type { ClaudeBuild } from './claude-build.ts'

export type TestVerdict = { file: string; name: string; passed: boolean; reason: string }

const FILE_LINE = /^(\S.*\.test\.[jt]sx?):$/
const VERDICT_LINE = /^\((pass|fail)\) (.*?)(?: \[[\d.]+m?s\])?$/

/** Reads what `claude plugin test` prints: a file's name, then a line for each test, with its error indented below. */
function readTestReport(report: string): TestVerdict[] {
  const verdicts: TestVerdict[] = []
  let file = ''
  for (const line of report.split(/\r?\n/)) {
    const [, verdict, name = ''] = VERDICT_LINE.exec(line) ?? []
    const last = verdicts.at(-1)
    if (verdict) verdicts.push({ file, name, passed: verdict === 'pass', reason: '' })
    else if (line.startsWith('  ') && last?.reason === '') last.reason = line.trim()
    else file = FILE_LINE.exec(line)?.[1]?.replaceAll('\\', '/') ?? file
  }
  return verdicts
}

/** `output` is for when there are no verdicts, and says why. */
export async function runRealTests(
  build: ClaudeBuild,
  folder: string,
): Promise<{ verdicts: TestVerdict[]; output: string }> {
  const { stdout, stderr } = await build.run(['plugin', 'test', folder])
  const output = `${stdout}\n${stderr}`.trim()
  return { verdicts: readTestReport(output), output }
}
