import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { chmodSync, existsSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { CLI, makeFolder, makeMod } from '../../support/cli.ts'
import { openWorld } from '../../support/world.ts'

function project(...allow) {
  const outer = makeFolder({ 'outside.txt': 'private', 'my app/count.txt': '0', 'my app/src/a.js': 'a' })
  const cwd = join(outer, 'my app')
  symlinkSync(outer, join(cwd, 'up'), 'junction')
  symlinkSync(join(cwd, 'src'), join(cwd, 'code'), 'junction')
  const grants = { cwd, allow, recorded: new Map() }
  const open = async (more = {}, story = {}) => (await openWorld(story, { grants: { ...grants, ...more } })).call
  return { outer, cwd, open, read: name => readFileSync(join(cwd, name), 'utf8') }
}
const node = script => ({ argv: [process.execPath, '-e', script] })
const APPEND = node("fs.appendFileSync('count.txt', '+'); console.log(process.cwd())")

describe('--cwd', () => {
  test('shows the folder at a made-up path, and keeps writes in memory', async () => {
    const { open, read } = project()
    const call = await open()
    await call('fs.write', { path: 'count.txt', text: '1' })
    await call('fs.remove', { path: 'src/a.js' })
    expect(await call('session.cwd')).toBe('/home/dev/my app')
    expect([await call('fs.read', { path: 'count.txt' }), await call('fs.list', { path: 'src' })]).toEqual(['1', []])
    expect([read('count.txt'), read('src/a.js')]).toEqual(['0', 'a'])
  })

  test('has no path or link that leads out, even with writes allowed', async () => {
    const { outer, open } = project('write')
    const call = await open()
    for (const path of ['../outside.txt', 'up/outside.txt', join(outer, 'outside.txt'), '..\\outside.txt']) {
      await expect(call('fs.read', { path })).rejects.toThrow('ENOENT')
      await call('fs.write', { path: path.replace('outside', 'new'), text: 'x' }).catch(() => {})
    }
    expect(existsSync(join(outer, 'new.txt'))).toBe(false)
    expect(await call('fs.list')).toContainEqual({ name: 'up', kind: 'other', size: 0, mtimeMs: 0, isLink: true })
    await expect(call('fs.list', { path: 'up' })).rejects.toThrow('ENOENT')
    expect(await call('fs.stat', { path: 'code', resolve: true })).toMatchObject({
      isLink: true,
      realPath: '/home/dev/my app/src',
    })
  })
})

describe('--allow write', () => {
  test.skipIf(process.platform === 'win32')('a rename keeps the mode, and a link is removed as itself', async () => {
    const { cwd, open, read } = project('write')
    chmodSync(join(cwd, 'count.txt'), 0o751)
    for (const call of [await open(), await open()]) {
      await call('fs.rename', { from: 'count.txt', to: 'bin/run' })
      await call('fs.remove', { path: 'code' })
      expect(await call('fs.read', { path: 'bin/run' })).toBe('0')
    }
    expect([readdirSync(cwd), read('src/a.js')]).toEqual([['bin', 'src', 'up'], 'a'])
    expect(statSync(join(cwd, 'bin/run')).mode & 0o777).toBe(0o751)
  })

  test('a file that is renamed or copied onto itself through a link stays', async () => {
    const { open, read } = project('write')
    const call = await open()
    await call('fs.rename', { from: 'src/a.js', to: 'code/a.js' })
    await expect(call('fs.copy', { from: 'src/a.js', to: 'code/a.js' })).rejects.toThrow('refused')
    expect([read('src/a.js'), await call('fs.read', { path: 'src/a.js' })]).toEqual(['a', 'a'])
  })

  const away = '/home/dev/.claude/archive'
  test.each([
    ['renamed out', [['fs.rename', { from: 'notes', to: away }]]],
    [
      'renamed out, and written again',
      [
        ['fs.rename', { from: 'notes', to: away }],
        ['fs.write', { path: 'notes', text: '' }],
      ],
    ],
    [
      'copied out, and removed',
      [
        ['fs.copy', { from: 'notes', to: away }],
        ['fs.remove', { path: 'notes' }],
      ],
    ],
    [
      'archived, and emptied',
      [
        ['fs.write', { path: away, text: 'old\nmy notes' }],
        ['fs.write', { path: 'notes', text: '' }],
      ],
    ],
  ])('a file that is %s is not left only in memory', async (_, calls) => {
    const { cwd, open, read } = project('write')
    writeFileSync(join(cwd, 'notes'), 'my notes')
    const call = await open()
    for (const args of calls) await call(...args)
    expect(read('notes')).toBe('my notes')
    expect(await call('fs.read', { path: 'notes' }).catch(() => '')).toBe('')
    expect(await call('fs.read', { path: away })).toContain('my notes')
  })

  test('a rename that fails changes nothing', async () => {
    const { open, read } = project('write')
    const call = await open()
    for (const to of ['src', 'code', 'up/moved.txt', 'src/a.js/below'])
      await expect(call('fs.rename', { from: 'count.txt', to })).rejects.toThrow(/refused|EACCES|EEXIST/)
    expect([read('count.txt'), await call('fs.read', { path: 'count.txt' })]).toEqual(['0', '0'])
  })

  test("what a story's file stands in for is never written over", async () => {
    const { open, read } = project('write')
    const call = await open({}, { world: { files: { 'count.txt': '40' } } })
    for (const text of ['41', '42']) await call('fs.write', { path: 'count.txt', text })
    await call('fs.remove', { path: 'count.txt' })
    expect(read('count.txt')).toBe('0')
  })

  test('an edit from outside is seen, also by a replay, so that the next write keeps it', async () => {
    const { cwd, open } = project('write')
    const call = await open()
    await call('fs.write', { path: 'count.txt', text: '1' })
    writeFileSync(join(cwd, 'count.txt'), 'edited by hand')
    const replay = await open({ isReplaying: true })
    await replay('fs.write', { path: 'count.txt', text: '1' })
    for (const each of [call, replay]) expect(await each('fs.read', { path: 'count.txt' })).toBe('edited by hand')
  })
})

test('each real path that a mod looks at is told, but for those that it wrote', async () => {
  const { cwd, open } = project('write')
  const told = new Set()
  const call = await open({ onRead: path => told.add(path) })
  await call('fs.write', { path: 'new.txt', text: 'x' })
  for (const path of ['new.txt', 'code/a.js', 'absent.txt']) await call('fs.exists', { path })
  expect([...told]).toEqual([join(cwd, 'src', 'a.js'), join(cwd, 'absent.txt')])
})

test("a mod gets a stand-in for a secret of the environment's, and a process gets the secret back", async () => {
  vi.stubEnv('MADE_UP_TOKEN', 'Zq7xKp2mVt9wLr4b')
  onTestFinished(() => vi.unstubAllEnvs())
  const { open, read } = project('process', 'write')
  const call = await open()
  const print = node("fs.writeFileSync('out', process.env.MADE_UP_TOKEN); console.log(process.env.MADE_UP_TOKEN)")
  const shown = (await call('process.run', print)).stdout.trim()
  expect([shown, await call('fs.read', { path: 'out' })]).toEqual(['REDACTED-MADE_UP_TOKEN', shown])
  const { argv } = node('console.log(process.argv[1] === process.env.MADE_UP_TOKEN)')
  expect((await call('process.run', { argv: [...argv, shown] })).stdout.trim()).toBe('true')
  await call('fs.write', { path: 'out', text: `${shown}!` })
  expect(read('out')).toBe('Zq7xKp2mVt9wLr4b!')
})

// `timeout` puts its command in a process group of its own.
const WRAPPERS = process.platform === 'linux' ? [[], ['timeout', '20']] : [[]]

test.skipIf(process.platform === 'win32').for(WRAPPERS)(
  "a granted process's children end with it: %j",
  async wrapper => {
    const server = createServer().listen(0, '127.0.0.1')
    onTestFinished(() => void server.close())
    await once(server, 'listening')
    const [program, ...args] = [...wrapper, ...node(`net.connect(${server.address().port}, '127.0.0.1')`).argv]
    const parent = node(
      `child_process.spawn(...${JSON.stringify([program, args, { stdio: 'ignore' }])}).unref(); process.stdin.resume()`,
    )
    const call = await project('process').open()
    for (const event of ['process.end', 'process.close']) {
      const connection = once(server, 'connection')
      const subject = await call('process.open', parent)
      const [socket] = await connection
      await Promise.all([once(socket, 'close'), call(event, { subject })])
      expect(socket.destroyed).toBe(true)
    }
  },
)

test('without a grant, no process starts', async () => {
  const { open, read } = project('net', 'write')
  await expect((await open())('process.run', APPEND)).rejects.toThrow('failed to start')
  expect(read('count.txt')).toBe('0')
})

test('a granted process runs once for all surfaces, and again for a second action', async () => {
  const { open, read } = project('process')
  const [terminal, desktop] = [await open(), await open()]
  const results = await Promise.all([terminal('process.run', APPEND), desktop('process.run', APPEND)])
  expect(results.map(({ stdout }) => stdout.trim())).toEqual(['/home/dev/my app', '/home/dev/my app'])
  expect(read('count.txt')).toBe('0+')
  await terminal('process.run', APPEND)
  expect(read('count.txt')).toBe('0++')
})

test('a replay gets recorded results, and runs nothing new', async () => {
  const { open, read } = project('process')
  await (
    await open()
  )('process.run', APPEND)
  const replay = await open({ isReplaying: true })
  expect(await replay('process.run', APPEND)).toMatchObject({ exitCode: 0 })
  await expect(replay('process.run', APPEND)).rejects.toThrow('failed to start')
  expect(read('count.txt')).toBe('0+')
})

test('a granted process gets its input, and is stopped at its timeout', async () => {
  const call = await project('process').open()
  const echo = node('process.stdin.pipe(process.stderr); process.exitCode = 3')
  expect(await call('process.run', { ...echo, init: { stdin: 'hi' } })).toMatchObject({ exitCode: 3, stderr: 'hi' })
  await expect(
    call('process.run', { ...node('setInterval(() => {}, 1000)'), init: { timeoutMs: 50 } }),
  ).rejects.toThrow('aborted')
})

test('a granted write happens once, and each surface starts from the same files', async () => {
  const { open, read } = project('write')
  for (const call of [await open(), await open()]) {
    await call('fs.write', { path: 'count.txt', text: `${Number(await call('fs.read', { path: 'count.txt' })) + 1}` })
    expect(await call('fs.read', { path: 'count.txt' })).toBe('1')
  }
  expect(read('count.txt')).toBe('1')
})

test('a request is sent only when granted, and then once', async () => {
  let requests = 0
  const server = createServer((_, response) => response.end(`answer ${++requests}`))
  await new Promise(resolve => server.listen(0, '127.0.0.1', resolve))
  onTestFinished(() => server.close())
  const input = { url: `http://127.0.0.1:${server.address().port}/` }
  await expect((await project('process').open())('http.fetch', input)).rejects.toThrow('ENOTFOUND')
  const { open } = project('net')
  for (const call of [await open(), await open()])
    expect(await call('http.fetch', input)).toMatchObject({ ok: true, text: 'answer 1' })
  expect(requests).toBe(1)
})

test('a recorded command is never run, whatever is granted', async () => {
  const cwd = makeFolder()
  const { world } = await openWorld({}, { grants: { cwd, allow: ['process', 'write'], recorded: new Map() } })
  const write = { tool: 'Write', input: { file_path: 'written.txt', content: 'x' } }
  await world.play([{ user: 'go' }, { tool: 'Bash', input: { command: 'echo x > ran.txt' } }, write])
  expect(['ran.txt', 'written.txt'].filter(name => existsSync(join(cwd, name)))).toEqual([])
})

test("a granted process finds the mod's own files at $.plugin.root", async () => {
  const call = await project('process').open()
  const { argv } = node(
    "console.log(fs.readFileSync(process.argv[1], 'utf8'), process.argv[1].replaceAll(path.sep, '/').split('/').at(-1))",
  )
  const { stdout } = await call('process.run', { argv: [...argv, '/home/dev/mods/sample/data.txt'] })
  expect(stdout.trim()).toBe('mine data.txt')
})

test('a granted process can be opened, written to and read to its end', async () => {
  const call = await project('process').open()
  const subject = await call('process.open', node('process.stdin.pipe(process.stdout)'))
  await call('process.send', { subject, text: 'echo' })
  expect(await call('process.read', { subject })).toEqual({ stream: 'stdout', text: 'echo' })
  await call('process.end', { subject })
  expect(await call('process.read', { subject })).toEqual({ exit: { code: 0, signal: null } })
})

test.skipIf(process.platform === 'win32')('a granted process ends when modstage is terminated', async () => {
  const server = createServer().listen(0, '127.0.0.1')
  onTestFinished(() => void server.close())
  await once(server, 'listening')
  const { argv } = node(`net.connect(${server.address().port}, '127.0.0.1')`)
  const mod = makeMod(
    `export const register = on => on('session.start', async ($, e, next) => (await $.process.run(${JSON.stringify(argv)}), next(e)))`,
    { 'main.stories.json': {} },
  )
  const cli = spawn(process.execPath, [CLI, 'render', mod, '--allow', 'process'], { stdio: 'ignore' })
  const [socket] = await once(server, 'connection')
  cli.kill('SIGTERM')
  const [[, signal]] = await Promise.all([once(cli, 'exit'), once(socket, 'close')])
  expect(signal).toBe('SIGTERM')
})
