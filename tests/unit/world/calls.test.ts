import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { fixture } from '../../support/cli.ts'
import { openWorld } from '../../support/world.ts'

const real = JSON.parse(readFileSync(fixture('transcript', 'answers.json'), 'utf8')).atEnd.calls
const shapeOf = value =>
  Array.isArray(value)
    ? value.slice(0, 1).map(shapeOf)
    : value && typeof value === 'object'
      ? Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, shapeOf(inner)]))
      : typeof value
const missing = log => log.filter(({ type }) => type === 'missing-fixture').map(({ world }) => world)

test.each([
  ['session.usage()', {}],
  ['session.info()', {}],
  ['session.repo()', {}],
  ['session.version()', {}],
  ['session.machine()', {}],
  ['session.identity()', {}],
  ['session.messages()', {}],
  ['agent.limits()', {}],
  ['tool.list()', {}],
  ['command.list()', {}],
  ['config.list()', {}],
  ['fs.stat("src/cart.js")', { path: 'src/cli.js' }],
  ['fs.list()', {}],
  ['fs.read("package.json",{as:"bytes"})', { path: 'package.json', as: 'bytes' }],
  ['process.run(["git","status","--short"])', { argv: ['git', 'status', '--short'] }],
  ['model.complete({model:"haiku",prompt:"Name this shop in two words."})', { model: 'haiku', prompt: 'Name it' }],
  ['model.complete({model:"haiku",prompt:"Answer with a 400."})', { model: 'haiku', prompt: 'Fail' }],
])('%s has the real shape', async (name, input) => {
  const { call } = await openWorld({
    transcript: 'sample',
    world: { model: [{ match: 'Fail', status: 400 }], usage: { rateLimits: [] } },
  })
  expect(shapeOf(await call(name.split('(')[0], input))).toEqual(shapeOf(real[name].value))
})

describe('files', () => {
  test.each([
    ['fs.read', 'missing.txt', 'ENOENT'],
    ['fs.read', 'src', 'EISDIR'],
    ['fs.stat', 'missing.txt', 'ENOENT'],
    ['fs.remove', 'missing.txt', 'ENOENT'],
    ['fs.list', 'package.json', 'ENOTDIR'],
  ])('%s of %s fails with %s', async (event, path, code) => {
    const { call } = await openWorld()
    await expect(call(event, { path })).rejects.toThrow(
      `sample: $.${event}(/home/dev/forecast/${path}) failed: ${code}`,
    )
  })

  test("a story's own files replace the sample project, and the mod can read its own folder", async () => {
    const { call } = await openWorld({
      world: { files: { 'b/c.txt': '한글', 'A.bin': { base64: 'AAE=' }, '~/.rc': 'x', 'empty/': '' } },
    })
    expect((await call('fs.list')).map(({ name, size }) => [name, size])).toEqual([
      ['A.bin', 2],
      ['b', 0],
      ['empty', 0],
    ])
    expect(await call('fs.read', { path: 'b/c.txt', offset: 3 })).toBe('글')
    expect(await call('fs.read', { path: '/home/dev/.rc' })).toBe('x')
    expect(await call('fs.read', { path: '/home/dev/mods/sample/data.txt' })).toBe('mine')
    expect(await call('session.repo')).toBeNull()
  })

  test('can be written on a condition, copied, renamed and removed', async () => {
    const { call } = await openWorld({ world: { files: {} } })
    const { version } = await call('fs.write', { path: 'a/one', text: '1', ifVersion: 0 })
    expect(await call('fs.write', { path: 'a/one', text: '2', ifVersion: 0 })).toEqual({ isSet: false, version })
    await call('fs.copy', { from: 'a/one', to: 'a/two' })
    await call('fs.rename', { from: 'a/two', to: 'b/two' })
    await expect(call('fs.remove', { path: 'a' })).rejects.toThrow('ENOTEMPTY')
    for (const path of ['a/one', 'a']) await call('fs.remove', { path })
    expect(await call('fs.exists', { path: 'a' })).toBe(false)
    expect(await call('fs.list', { path: 'b' })).toMatchObject([{ name: 'two', size: 1 }])
  })
})

test('the store keeps JSON, with versions, for each plugin', async () => {
  const { call, answer, world } = await openWorld({ world: { store: { seen: 1 } } })
  await call('store.set', { key: 'at', value: new Date(0) })
  const { version } = await answer('store.get', { key: 'at', isVersioned: true })
  expect(await call('store.delete', { key: 'at', ifVersion: version + 1 })).toEqual({ isDeleted: false, version })
  expect(world.inspect().store).toEqual({ seen: 1, at: '1970-01-01T00:00:00.000Z' })
  expect(await call('store.keys', {}, { plugin: 'other' })).toEqual([])
})

test("the environment is the story's, never the machine's", async () => {
  const { call } = await openWorld({ world: { env: { TONE: 'calm' } } })
  const values = await Promise.all(['TONE', 'HOME', 'VITEST', 'constructor'].map(name => call('env.get', { name })))
  expect(values).toEqual(['calm', '/home/dev', undefined, undefined])
})

test('timers fire in order, at their own times, and only when the clock is moved', async () => {
  const { call, world } = await openWorld({ world: { now: '2026-06-01T00:00:00Z' } })
  const [start, fired, cancel] = [world.clock.now(), [], new AbortController()]
  for (const ms of [300, 100, 900]) void call('clock.after', { ms }).then(() => fired.push(ms))
  const cancelled = call('clock.sleep', { ms: 200 }, { signal: cancel.signal })
  cancel.abort()
  await expect(cancelled).rejects.toThrow('aborted')
  await world.advance(500)
  await new Promise(setImmediate)
  expect([fired, world.clock.now() - start, start]).toEqual([[100, 300], 500, Date.UTC(2026, 5)])
})

describe('fixtures', () => {
  test('the longest matching argv answers, and spawn streams it', async () => {
    const process = [
      { argv: ['gh'], exitCode: 1 },
      { argv: ['gh', 'pr'], stdout: 'one', stderr: 'two' },
    ]
    const { call } = await openWorld({ world: { process } })
    const chunks = []
    expect(await call('process.run', { argv: ['gh', 'issue'] })).toMatchObject({ exitCode: 1, stdout: '' })
    expect(await call('process.spawn', { argv: ['gh', 'pr', 'list'] }, { emit: chunk => chunks.push(chunk) })).toEqual({
      code: 0,
      signal: null,
    })
    expect(chunks).toEqual([
      { stream: 'stdout', text: 'one' },
      { stream: 'stderr', text: 'two' },
    ])
  })

  test('a call with none fails, and offers one that then answers it', async () => {
    const calls = [
      ['process.run', { argv: ['gh', 'pr', 'list'] }],
      ['http.fetch', { url: 'https://example.com/a?b' }],
      ['mcp.call', { server: 'notes', tool: 'find' }],
      ['tool.call', { tool: 'mcp__my_notes__find' }],
      ['fs.read', { path: 'notes/today.md' }],
      ['fs.list', { path: '/home/dev/.cache' }],
    ]
    for (const args of calls) {
      const { call, log } = await openWorld()
      for (const _ of [1, 2]) await expect(call(...args)).rejects.toThrow(`sample: $.${args[0]}(`)
      expect(missing(log)).toHaveLength(1)
      await expect((await openWorld({ world: missing(log)[0] })).answer(...args)).resolves.toBeDefined()
    }
  })

  test("a server's fixtures are the session's tools too, under the model's spelling", async () => {
    const find = { server: 'my.notes', tool: 'find', text: 'hello' }
    const { call, answer } = await openWorld({ world: { mcp: [find, { ...find, tool: 'bad', isError: true }] } })
    const content = [{ type: 'text', text: 'hello' }]
    expect(await call('mcp.call', { server: 'my_notes', tool: 'find' })).toEqual({ content, isError: false })
    expect(await call('tool.list', {})).toContainEqual(
      expect.objectContaining({ name: 'mcp__my_notes__find', mcp: true }),
    )
    expect(await answer('tool.call', { tool: 'mcp__my_notes__find' })).toEqual({ result: content, text: 'hello' })
    expect(await answer('tool.call', { tool: 'mcp__my_notes__bad' })).toEqual({
      result: 'Error: hello',
      text: 'hello',
      isError: true,
    })
    await expect(call('tool.call', { tool: 'mcp__other__find' })).rejects.toThrow('no such tool')
  })

  test('a URL may have wildcards, and a body may be data', async () => {
    const { call } = await openWorld({
      world: { http: [{ url: 'https://example.com/*/days?*', status: 404, body: { a: 1 } }] },
    })
    expect(await call('http.fetch', { url: 'https://example.com/v1/days?n=3' })).toEqual({
      status: 404,
      ok: false,
      headers: { 'content-type': 'application/json' },
      text: '{"a":1}',
    })
    await expect(call('http.fetch', { url: 'https://example.com/v1/hours' })).rejects.toThrow('ENOTFOUND')
  })

  test('model replies go by match, then in turn; with none, a schema is still kept', async () => {
    const { call } = await openWorld({ world: { model: ['one', { match: 'title', text: 'A title' }, 'two'] } })
    const texts = []
    for (const prompt of ['a', 'a title', 'b', 'c']) texts.push((await call('model.complete', { prompt })).text)
    expect(texts).toEqual(['one', 'A title', 'two', 'two'])
    const schema = {
      type: 'object',
      properties: { mood: { enum: ['calm'] }, scores: { type: 'array', items: { type: 'number' } } },
    }
    const { text } = await (await openWorld()).call('model.complete', { prompt: 'a', schema })
    expect(JSON.parse(text)).toEqual({ mood: 'calm', scores: [1] })
  })
})

describe('the sample conversation', () => {
  test.each([
    [
      'status --porcelain -b',
      '## add-fahrenheit...origin/add-fahrenheit [ahead 1]\n M src/summary.js\n?? src/units.js\n',
    ],
    ['-C src rev-parse --show-toplevel --abbrev-ref HEAD', '/home/dev/forecast\nadd-fahrenheit\n'],
    ['diff --numstat HEAD', '6\t4\tsrc/summary.js\n'],
    ['diff --cached', ''],
    [
      'log -n 2 --format=%s|%ar',
      'Round temperatures to whole degrees|2 hours ago\nShow the chance of rain|26 hours ago\n',
    ],
    ['branch', '* add-fahrenheit\n+ main\n'],
    ['rev-list --left-right --count @{u}...HEAD', '0\t1\n'],
    ['ls-files --others --exclude-standard', 'src/units.js\n'],
  ])('leaves answers for git %s', async (args, stdout) => {
    const { call } = await openWorld({ transcript: 'sample' })
    expect(await call('process.run', { argv: ['git', ...args.split(' ')] })).toMatchObject({ exitCode: 0, stdout })
  })

  test('has no answer for a git command that would change something', async () => {
    await expect((await openWorld()).call('process.run', { argv: ['git', 'push'] })).rejects.toThrow('ENOENT')
  })

  test('has turns, tasks, a subagent and usage, and is the same each time', async () => {
    const { world, call, answer, played, log } = await openWorld({ transcript: 'sample' })
    expect(world.inspect()).toMatchObject({ turn: 4, turns: 4 })
    expect((await answer('tool.call', { tool: 'TaskList' })).result.tasks.map(({ status }) => status)).toEqual([
      'completed',
      'in_progress',
      'pending',
    ])
    expect(await call('agent.list')).toMatchObject([{ description: 'Review the service client', status: 'completed' }])
    expect(await call('session.usage')).toMatchObject({
      context: { percent: 41 },
      rateLimits: [{ kind: 'five_hour' }, { kind: 'seven_day' }],
    })
    expect(log).toEqual([])
    expect((await openWorld({ transcript: 'sample' })).played).toEqual(played)
  })

  test('is paced by turn steps, which must exist and rise', async () => {
    const { world, call } = await openWorld({ transcript: 'sample', steps: [{ turn: 1 }] })
    await world.playToTurn(1)
    expect(await call('fs.exists', { path: 'src/units.js' })).toBe(false)
    await world.playToTurn(2)
    expect(await call('fs.exists', { path: 'src/units.js' })).toBe(true)
    await expect(world.playToTurn(1)).rejects.toThrow('Turn 1 is past')
    await expect(world.playToTurn(9)).rejects.toMatchObject({ fix: 'Use a turn from 1 to 4.' })
  })
})

test('a prompt plays a whole turn with the stubbed model', async () => {
  const { world, inputs } = await openWorld({ world: { model: ['Hello back'] } })
  await world.prompt('Hello')
  expect(inputs('turn.complete')).toMatchObject([{ answer: 'Hello back', reason: 'answer' }])
  expect(world.rows().map(({ component }) => component)).toEqual(['UserMessage', 'AssistantMessage', 'TurnDuration'])
})

test('an unknown command suggests a registered one', async () => {
  const { world, call, inputs } = await openWorld()
  await call('command.register', { name: 'notes', aliases: ['n'] })
  await world.command('/n  two words')
  expect(inputs('command.run')).toMatchObject([{ command: 'notes', args: 'two words' }])
  expect(world.rows().at(-1).props.text).toBe('No command.run hook of sample answered /notes.')
  await expect(world.command('ntoes')).rejects.toMatchObject({ fix: 'Did you mean "notes"?' })
})

test('/clear ends the session and empties the conversation', async () => {
  const { world, call, inputs } = await openWorld({ transcript: 'sample' })
  await world.command('clear')
  expect(inputs('session.end')).toMatchObject([{ reason: 'clear' }])
  expect(inputs('classic.SessionStart').map(({ source }) => source)).toEqual(['startup', 'clear'])
  expect([world.rows(), await call('session.messages'), (await call('session.usage')).context]).toEqual([
    [],
    [expect.objectContaining({ role: 'user', text: expect.stringContaining('/clear') })],
    { window: 200_000 },
  ])
})

test('$.session.redact masks a key and a password as Claude Code did', async () => {
  const text = `key sk-ant-api03-${'a1B2'.repeat(20)} password=hunter22 and plain words`
  expect(await (await openWorld()).call('session.redact', { text })).toBe(
    'key [REDACTED] password=[REDACTED] and plain words',
  )
})

test('a command or a tool that is disposed of is no longer listed', async () => {
  const { world, call } = await openWorld()
  const tools = await call('tool.list')
  for (const [noun, spec] of Object.entries({ command: { name: 'notes' }, tool: { name: 'find' } })) {
    await call(`${noun}.dispose`, { ...(await call(`${noun}.register`, spec)), spec })
  }
  expect([world.commands(), await call('tool.list')]).toEqual([[], tools])
})

test('a file too large to read can be copied and moved, and keeps its time', async () => {
  const { call, world } = await openWorld({ world: { files: { 'big.log': 'x'.repeat(5 * 2 ** 20) } } })
  const { size, mtimeMs } = await call('fs.stat', { path: 'big.log' })
  await world.advance(1000)
  await call('fs.copy', { from: 'big.log', to: 'copy.log' })
  await call('fs.rename', { from: 'copy.log', to: 'old/big.log' })
  expect(await call('fs.stat', { path: 'old/big.log' })).toMatchObject({ size, mtimeMs })
  expect(await call('fs.exists', { path: 'copy.log' })).toBe(false)
})
