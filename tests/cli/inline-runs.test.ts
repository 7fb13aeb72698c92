import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { fixture, jsonLines, makeMod, modstage, ROOT } from '../support/cli.ts'
import { inlineCases } from '../support/inline.ts'

const GUARD = `export const register = on => {
  on('tool.call', { tool: 'Bash' }, ($, e, next) => (e.command === 'git stash' ? { deny: 'Use jj' } : next(e)))
}`
const withTests = (...tests) => makeMod(`${GUARD}\nexport const tests = [\n${tests.join(',\n')}\n]`)
const records = async (mod, ...flags) => jsonLines((await modstage(['test', mod, '--json', ...flags])).stdout)
const STASH = "{ input: { command: 'git stash' }, expect: 'block', pattern: /jj/ }"
const STATUS = "{ input: { tool: 'Bash', command: 'git status' }, expect: 'allow' }"

test("the example's five tests pass, a line each", async () => {
  const { stdout, code } = await modstage(['test', join(ROOT, 'examples', 'command-guard')])
  expect(stdout).toContain('PASS  register:tool.call:{command: "rm -rf ~"}')
  expect(stdout).toContain('5 tests: 5 passed, 0 failed, 0 errors, 0 skipped')
  expect(code).toBe(0)
})

test('a failure shows the message, the pattern and the line, and exits 1 in both forms', async () => {
  const mod = withTests(STASH.replace('/jj/', '/mercurial/'), STATUS)
  const { stdout, code } = await modstage(['test', mod])
  expect(stdout).toMatch(/FAIL .*git stash[^]*"Use jj" does not match \/mercurial\/[^]*register\.tsx:5/)
  expect(stdout).toContain('2 tests: 1 passed, 1 failed, 0 errors, 0 skipped')
  const json = await modstage(['test', mod, '--json'])
  expect(jsonLines(json.stdout)).toMatchObject([
    { status: 'fail', expected: 'block', reason: expect.stringContaining('mercurial') },
    { status: 'pass', expected: 'allow' },
  ])
  expect([code, json.code]).toEqual([1, 1])
})

test('ids survive a new order of tests and of fields, and tell twins apart', async () => {
  const twin = STASH.replace('/jj/', '/Use/')
  const turned = "{ expect: 'allow', input: { command: 'git status', tool: 'Bash' } }"
  const ids = async mod => (await records(mod)).map(({ id }) => id)
  const before = await ids(withTests(STASH, twin, STATUS))
  expect((await ids(withTests(turned, twin, STASH))).reverse()).toEqual(before)
  expect(new Set(before).size).toBe(3)
  expect(before[2]).toBe('hooks/register.tsx > register:tool.call:{command: "git status", tool: "Bash"}')
})

test('tests in imported files run once each, beside test files, and --grep picks among them', async () => {
  const mod = makeMod(`import './a.ts'\nimport './own.ts'\nexport { tests } from './rules/b.ts'\n${GUARD}`, {
    'hooks/a.ts': `export const tests = [${STASH}]`,
    'hooks/rules/b.ts': `const cases = [${STATUS}]\nexport { cases as tests }`,
    'hooks/own.ts': "export const tests = [{ run() {}, title: 'a list of the mod’s own' }]",
    'hooks/unused.ts': `export const tests = [${STASH}]`,
    'kit.test.ts': "import { test, expect } from 'claude-code/testing'\ntest('adds', () => expect(2).toBe(2))",
  })
  const all = await records(mod)
  expect(all.map(({ id, status }) => [id.split(':')[0], status])).toEqual([
    ['kit.test.ts > adds', 'pass'],
    ['hooks/a.ts > a', 'pass'],
    ['hooks/rules/b.ts > b', 'pass'],
  ])
  expect(await records(mod, '--grep', 'git status')).toEqual([all[2]])
})

test('each mistake is an error at its line, and the other tests run', async () => {
  const mistakes = [
    ["{ input: { comand: 'ls' }, expect: 'allow' }", /unknown field "comand" in input[^]*"?command/],
    ["{ input: { command: 'a' }, expects: 'allow' }", /"expects"[^]*Did you mean/],
    ["{ input: { command: 'b' }, expect: 'blok' }", /must be one of[^]*Did you mean.*block/],
    ["{ input: { file: { sise: 1 } }, expect: 'allow' }", /"sise"[^]*size/],
    ["{ input: { transcript: [{ usr: 'hi' }] }, expect: 'allow' }", /"usr"[^]*user/],
    ["{ story: { stepz: [] }, expect: 'draws' }", /"stepz"[^]*steps/],
    ["{ input: { command: 'c' }, expect: 'allow', pattern: /x/ }", /an allow has none/],
    ["{ input: { file: { home: true } }, expect: 'allow' }", /Give the file a name/],
    ["{ input: { command: 'cat {file}' }, expect: 'allow' }", /no file/],
    ["{ input: {}, expect: 'allow' }", /nothing for the mod to hear/],
    ["{ input: { event: 'classic.Stpo' }, expect: 'allow' }", /No event is named[^]*classic\.Stop/],
    ["{ input: { transcript: ['hello'] }, expect: 'allow' }", /JSON text of a transcript line/],
    ['null', /must be an object/],
    [STASH, undefined],
    [STASH, /repeats an earlier one/],
  ]
  const found = await records(withTests(...mistakes.map(([source]) => source)))
  expect(found).toMatchObject(
    mistakes.map(([, reason], index) =>
      reason
        ? { status: 'error', reason: expect.stringMatching(reason), place: { line: index + 5 } }
        : { status: 'pass' },
    ),
  )
})

test('an export that is no list of plain data is an error', async () => {
  const [notList] = await records(makeMod(`${GUARD}\nexport const tests = ${STASH}`))
  const [notData] = await records(withTests('{ input: {}, expect: () => true }'))
  expect(notList).toMatchObject({ status: 'error', reason: expect.stringContaining('not a list') })
  expect(notData).toMatchObject({ status: 'error', reason: expect.stringContaining('tests[0].expect is a function') })
})

test('an absent recording is skipped, and fails under --strict', async () => {
  const mod = withTests("{ replay: './gone.jsonl', expect: 'block' }")
  const { stdout, code } = await modstage(['test', mod])
  expect(stdout).toMatch(/SKIP [^]*gone\.jsonl[^]*1 skipped/)
  expect([code, (await modstage(['test', mod, '--strict'])).code]).toEqual([0, 1])
})

describe('a replay', () => {
  const recording = readFileSync(fixture('transcript', 'transcript.jsonl'), 'utf8')
  const calls = recording.split('\n').flatMap((text, index) => {
    const blocks = text.includes('"tool_use"') ? (JSON.parse(text).message?.content ?? []) : []
    return blocks.filter(({ type }) => type === 'tool_use').map(block => ({ ...block, line: index + 1 }))
  })
  // The file repeats some calls, which were made once.
  const made = calls.filter((call, index) => calls.findIndex(({ id }) => id === call.id) === index)
  const [bash, reads] = ['Bash', 'Read'].map(tool => made.filter(({ name }) => name === tool))
  const source = `export const register = on => {
  on('tool.call', { tool: ['Bash', 'Read'] }, ($, e, next) => (e.tool === 'Bash' ? { deny: 'No shell' } : next(e)))
}`
  const replay = more => `replay: 'shop', ${more}`
  inlineCases(
    source,
    [
      ['some', "replay: '../fixtures/shop.jsonl', expect: 'block', pattern: /shell/", 'pass'],
      [
        'some, and none does',
        replay("expect: 'block', pattern: /other/"),
        'fail',
        /line \d+, Bash .*"No shell" does not match/,
      ],
      ['every', replay("expect: 'block', events: 'every', only: 'Bash'"), 'pass'],
      [
        'every, and one does not',
        replay("expect: 'block', events: 'every'"),
        'fail',
        `all of ${bash.length + reads.length} events, and got it for ${bash.length}`,
      ],
      ['an allow means every', replay("expect: 'allow'"), 'fail', /blocked it/],
      ['never', replay("expect: 'warn', events: 'never'"), 'pass'],
      ['never, and one does', replay("expect: 'block', events: 'never'"), 'fail', `line ${bash[0].line}, Bash`],
      ['a count', replay(`expect: 'block', events: ${bash.length}`), 'pass'],
      ['at a call', replay(`expect: 'block', at: '${bash[0].id}'`), 'pass'],
      ['at a line', replay(`expect: 'block', at: ${reads[0].line}`), 'fail', /let it through/],
      ['no event to judge', replay("expect: 'block', events: 'never', only: 'Bsh'"), 'fail', /no event of Bsh/],
      ['no transcript', "replay: 'notes', expect: 'allow'", 'error', /not a Claude Code transcript/],
    ],
    { 'fixtures/shop.jsonl': recording, 'fixtures/notes.jsonl': 'one\ntwo\n' },
  )
})
