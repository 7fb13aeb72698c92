import { join } from 'node:path'
import { expect, test } from 'vitest'
import { hideValues, sensitiveValues, withoutSensitive } from '../../../engine/protocol/sensitive-options.ts'
import { mergeWorlds } from '../../../engine/protocol/world-fixture.ts'
import { checkStory } from '../../../engine/stories/check-story.ts'
import { makeFolder } from '../../support/cli.ts'
import { openWorld } from '../../support/world.ts'

const CI = { argv: ['ci', 'status'] }
const NEWS = { url: 'https://example.com/news' }
const load = (world, files) => checkStory({ world }, join(makeFolder(files), 'a.stories.json'))

test("replies go in turn, the last for ever, over the fixture's own fields", async () => {
  const replies = [{}, { stdout: { state: 'failed' }, exitCode: 1 }]
  const { call } = await openWorld(load({ process: [{ argv: ['ci'], stdout: 'pending', stderr: 'slow', replies }] }))
  const results = [await call('process.run', CI), await call('process.run', CI), await call('process.run', CI)]
  const failed = { stdout: '{"state":"failed"}', stderr: 'slow', exitCode: 1 }
  expect(results).toMatchObject([{ stdout: 'pending', exitCode: 0 }, failed, failed])
})

test("a delay passes on the story's clock, and one past the timeout fails the call then", async () => {
  const { call, world } = await openWorld(
    load({ process: [{ ...CI, delay: 800 }], http: [{ ...NEWS, delay: 60_000 }] }),
  )
  const ended = []
  void call('process.run', CI).then(() => ended.push('ran'))
  void call('http.fetch', { ...NEWS, init: { timeoutMs: 2000 } }).catch(error => ended.push(error.message))
  await new Promise(setImmediate)
  const after = async ms => (await world.advance(ms), await new Promise(setImmediate), [...ended])
  expect([await after(799), await after(1), await after(1200)]).toEqual([
    [],
    ['ran'],
    ['ran', expect.stringContaining('aborted: no answer after 2000ms')],
  ])
})

test.each([
  [
    { process: [{ argv: ['git'], error: 'ENOENT' }] },
    'process.run',
    { argv: ['git', 'status'] },
    'failed to start: ENOENT',
  ],
  [{ process: [{ ...CI, error: 'ETIMEDOUT' }] }, 'process.run', CI, 'aborted'],
  [{ process: [{ ...CI, error: 'EACCES' }] }, 'process.spawn', CI, 'EACCES'],
  [{ http: [{ url: '*', error: 'ECONNRESET' }] }, 'http.fetch', NEWS, 'failed: ECONNRESET'],
  [{ mcp: [{ server: 'a', tool: 'b', error: 'EPIPE' }] }, 'mcp.call', { server: 'a', tool: 'b' }, 'EPIPE'],
  [{ files: { a: { error: 'EACCES' } } }, 'fs.read', { path: 'a' }, 'EACCES'],
  [{ files: { a: { error: 'ENOSPC' } } }, 'fs.write', { path: 'a', text: '' }, 'ENOSPC'],
  [{ project: 'sample', files: { src: null } }, 'fs.read', { path: 'src/cli.js' }, 'ENOENT'],
])('%j makes %s fail, and is no missing fixture', async (world, event, input, message) => {
  const { call, log } = await openWorld(load(world))
  await expect(call(event, input)).rejects.toThrow(message)
  expect(log).toEqual([])
})

test('a file beside the story gives the same text, however it was saved', async () => {
  const text = '{"city":"Zürich"}\r\n'
  for (const bytes of [text, `\ufeff${text}`, Buffer.from(`\ufeff${text}`, 'utf16le')]) {
    const world = {
      process: [{ ...CI, replies: [{ stdoutFile: '.\\data\\a.json' }] }],
      http: [{ ...NEWS, bodyFile: 'data/a.json' }],
    }
    const { call } = await openWorld(load(world, { 'data/a.json': bytes }))
    expect((await call('process.run', CI)).stdout).toBe(text)
    expect(await call('http.fetch', NEWS)).toMatchObject({ text, headers: { 'content-type': 'application/json' } })
  }
})

test.each([
  [{ process: [CI, { argv: ['ci'] }, CI] }, 'world.process[2] can never answer, because entry 0 answers first'],
  [{ http: [{ url: 'https://example.com/*' }, { ...NEWS, method: 'POST' }] }, 'world.http[1] can never answer'],
  [{ model: [{ match: 'title' }, { match: 'a title' }] }, 'world.model[1] can never answer'],
  [{ process: [{ ...CI, stdout: '', stdoutFile: 'a' }] }, 'must not have both stdout and stdoutFile'],
  [{ http: [{ ...NEWS, replies: [{ bodyFile: 'gone.json' }] }] }, 'world.http[0].replies[0].bodyFile names gone.json'],
  [{ process: [{ ...CI, error: 'not found' }] }, 'must be an error code'],
])('%j is refused', (world, message) => expect(() => load(world)).toThrow(message))

test('a world says which fixtures nothing used, and which calls nothing answered', async () => {
  const { call, world } = await openWorld(load({ process: [{ argv: ['gh', 'pr', 'lsit'] }, CI], http: [NEWS] }))
  await call('process.run', CI)
  await call('process.run', { argv: ['gh', 'pr', 'list'] }).catch(() => {})
  expect(world.inspect()).toMatchObject({
    unusedFixtures: [
      { field: 'process', summary: 'gh pr lsit' },
      { field: 'http', summary: `GET ${NEWS.url}` },
    ],
    unanswered: [{ event: 'process.run', summary: 'gh pr list', nearest: 'gh pr lsit' }],
  })
})

test('of the files that nothing read, only a near miss is unused', async () => {
  const { call, world } = await openWorld(load({ files: { 'ntoes.md': '', 'README.md': '', '1.log': '' } }))
  for (const path of ['notes.md', '2.log']) await call('fs.read', { path }).catch(() => {})
  expect(world.inspect().unusedFixtures).toEqual([{ field: 'files', summary: '/home/dev/forecast/ntoes.md' }])
})

test('offered fixtures add up, and keep the sample project', async () => {
  const calls = [
    ['process.run', CI],
    ['process.run', { argv: ['gh'] }],
    ['fs.read', { path: 'a.md' }],
    ['fs.read', { path: '/home/dev/b.md' }],
    ['fs.read', { path: 'README.md' }],
  ]
  const first = await openWorld()
  await Promise.allSettled(calls.map(args => first.call(...args)))
  const { call } = await openWorld(load(first.log.reduce((world, entry) => mergeWorlds(world, entry.world), {})))
  for (const args of calls) await expect(call(...args)).resolves.toBeDefined()
})

test('a change is laid over the world from then on', async () => {
  const { call, world } = await openWorld(
    load({ process: [{ ...CI, stdout: 'pending' }], env: { A: '1' }, model: ['one'] }),
  )
  const before = await call('fs.stat', { path: 'README.md' })
  await world.change({
    now: '2026-01-06T09:00:00Z',
    process: [{ argv: ['ci'], stdout: 'passed' }],
    files: { 'README.md': 'new', docs: null },
    env: { B: '2' },
    store: { seen: 3 },
    model: ['two'],
    usage: { window: 5000 },
  })
  expect([
    (await call('process.run', CI)).stdout,
    await call('fs.exists', { path: 'docs/units.md' }),
    (await call('fs.stat', { path: 'README.md' })).mtimeMs > before.mtimeMs,
    (await call('env.get', { name: 'A' })) + (await call('env.get', { name: 'B' })),
    await call('store.get', { key: 'seen' }),
    (await call('model.complete', { prompt: 'a' })).text,
    (await call('session.usage')).context.window,
    world.clock.now(),
  ]).toEqual(['passed', false, true, '12', 3, 'two', 5000, Date.UTC(2026, 0, 6, 9)])
})

test('a sensitive option is left out of the options, and marked out of other data', () => {
  const [userConfig, options] = [
    { token: { sensitive: true }, city: {} },
    { token: 'a b/"c"', city: 'Lisbon' },
  ]
  expect(withoutSensitive(userConfig, options)).toEqual({ city: 'Lisbon' })
  const data = [options, `?t=${encodeURIComponent(options.token)}`, JSON.stringify(options.token)]
  expect(hideValues(data, sensitiveValues(userConfig, options))).toEqual([
    { token: '[SENSITIVE]', city: 'Lisbon' },
    '?t=[SENSITIVE]',
    '"[SENSITIVE]"',
  ])
})
