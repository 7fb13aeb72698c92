import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { fixture, makeFolder, makeMod, modstage } from '../support/cli.ts'
import { openWorld } from '../support/world.ts'

const ID = '584e7e64-1f31-443b-9e47-5fedca1c6c98'
const AGENT = 'subagents/agent-ad86ec7b74ce6d1cc'
const KEY = `sk-ant-api03-${'a1B2'.repeat(12)}`
const read = (...path) => readFileSync(join(...path), 'utf8')
const newMod = files => makeMod('export const register = () => {}', files)

/** The recorded session, as it would be for someone with a home, an address and a key. */
function recording(stem, change = text => text) {
  const copy = name => change(read(fixture('transcript', `transcript${name}`)))
  const names = ['.jsonl', `/${AGENT}.jsonl`, `/${AGENT}.meta.json`]
  return Object.fromEntries(names.map(name => [stem + name, copy(name)]))
}
const withSecrets = (home, email, key) => text =>
  text.replaceAll('/home/dev', home).replace(/this project do|Review price file/g, `$& ${email} ${key}`)
const personal = withSecrets('/Users/annlee', 'annlee@shop.test', KEY)

/** Never the home of whoever runs the tests. */
const run = (args, home = makeFolder(), env = {}) =>
  modstage(['import', ...args], { env: { HOME: home, USERPROFILE: home, CLAUDE_CONFIG_DIR: '', ...env } })

test('a session id is looked up, redacted with its subagents, and replays to the same events', async () => {
  const home = makeFolder(recording(`.claude/projects/-Users-annlee-shop/${ID}`, personal))
  const mod = newMod()
  const { stdout, stderr, code } = await run([ID, mod, '--name', 'shop'], home)
  expect(code, stderr).toBe(0)
  expect(stdout).toMatch(/230 lines, 1 subagent[^]*1 key or token, in \d+[^]*2 e-mail addresses, in[^]*1 home path, in/)
  const stored = Object.keys(recording('shop')).map(name => read(mod, 'fixtures', name))
  for (const text of [...stored, stdout]) expect(text).not.toMatch(/annlee|sk-ant/)
  for (const text of stored) expect(JSON.parse(text.split('\n')[0]).modstageFormat).toBe(1)
  expect(readdirSync(join(mod, '.modstage')).toSorted()).toEqual([
    '.gitignore',
    'config.schema.json',
    'story.schema.json',
  ])

  // The other address is in a note that no event carries.
  const wanted = makeFolder(recording('shop', withSecrets('/home/dev', 'person1@example.com', '[REDACTED-1]')))
  const copy = await openWorld({ transcript: join(mod, 'fixtures', 'shop.jsonl') })
  const original = await openWorld({ transcript: join(wanted, 'shop.jsonl') })
  expect(copy.inputs('tool.call').filter(({ agentId }) => agentId)).toHaveLength(1)
  expect(copy.played).toEqual(original.played)
  expect(copy.log).toEqual([])
})

test('a fixture is replaced only with --force, and its old subagents go with it', async () => {
  const mod = newMod({ 'fixtures/a.jsonl': 'mine', 'fixtures/a/subagents/agent-old.jsonl': 'old' })
  const file = join(makeFolder(recording('a')), 'a.jsonl')
  expect(await run([file, mod])).toMatchObject({ code: 1, stderr: expect.stringContaining('--force') })
  expect(read(mod, 'fixtures', 'a.jsonl')).toBe('mine')
  expect((await run([file, mod, '--force'])).code).toBe(0)
  expect(read(mod, 'fixtures', 'a.jsonl')).toContain(ID)
  expect(readdirSync(join(mod, 'fixtures', 'a', 'subagents'))).not.toContain('agent-old.jsonl')
})

test('a BOM, CRLF and blank lines keep every line in its place, and a torn line is left out', async () => {
  const prompt = JSON.stringify({ type: 'user', message: { content: 'hi' } })
  const folder = makeFolder({
    'projects/p/one.jsonl': `\ufeff${prompt}\r\n\r\n${prompt}\r\n{"type":"user","x":"sk-ant-ap`,
  })
  const mod = newMod()
  const { stdout, stderr } = await run(['one', mod, '--json'], undefined, { CLAUDE_CONFIG_DIR: folder })
  expect(JSON.parse(stdout)).toMatchObject({ lines: 2, leftOut: 1, subagents: 0 })
  expect(stderr).toContain('line 4')
  const lines = read(mod, 'fixtures', 'one.jsonl').split('\n')
  expect(lines.slice(1)).toEqual(['', prompt, expect.stringContaining('left this line out'), ''])
})

test('what cannot be imported is refused with its cause, and nothing is stored', async () => {
  const folder = makeFolder({
    'notes.txt': 'one\ntwo\n',
    'new.jsonl': { type: 'user', modstageFormat: 2 },
    ...recording('a'),
  })
  const mod = newMod()
  for (const [args, code, message] of [
    [[join(folder, 'notes.txt'), mod], 1, /not a Claude Code transcript[^]*notes\.txt:1/],
    [[join(folder, 'gone.jsonl'), mod], 2, /no such file/],
    [[join(folder, 'new.jsonl'), mod], 1, /format version 2/],
    [[ID, mod], 2, /no session is named/],
    [[join(folder, 'a.jsonl'), mod, '--name', '../out'], 2, /cannot be a fixture's name/],
    [[join(folder, 'a.jsonl'), newMod({ fixtures: 'a file' })], 1, /cannot be written/],
  ]) {
    expect(await run(args)).toMatchObject({ code, stderr: expect.stringMatching(message) })
  }
  expect(existsSync(join(mod, 'fixtures'))).toBe(false)
})
