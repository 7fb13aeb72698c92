import { expect, test } from 'vitest'
import { jsonLines, makeMod, modstage } from './cli.ts'

/**
 * Runs a mod's inline tests in one go, and makes a test of each. A case is `[name, source, status, reason]`, where
 * `source` is the inline test's fields as its author would write them.
 */
export function inlineCases(source, cases, files = {}) {
  const tests = cases.map(([name, fields]) => `  { name: ${JSON.stringify(name)}, ${fields} },`)
  const mod = makeMod(`${source}\nexport const tests = [\n${tests.join('\n')}\n]\n`, files)
  let run
  test.each(cases)('%s', async (name, _fields, status, reason = undefined) => {
    const { stdout, stderr } = await (run ??= modstage(['test', mod, '--json']))
    const record = jsonLines(stdout).find(({ id }) => id.endsWith(`} ${name}`))
    expect(record, stdout + stderr).toBeDefined()
    expect(record.status, record.reason).toBe(status)
    if (reason) expect(record.reason).toMatch(reason)
  })
}

/** One input, with an expectation that holds and one that does not. */
export const twins = (name, input, right, wrong, reason) => [
  [name, `input: ${input}, ${right}`, 'pass'],
  [`${name}: its failing twin`, `input: ${input}, ${wrong}`, 'fail', reason],
]
export const [ALLOW, BLOCK, WARN, ASK] = ['allow', 'block', 'warn', 'ask'].map(outcome => `expect: '${outcome}'`)
export const EXPLICIT = `${ALLOW}, explicit: true`
