import { once } from 'node:events'
import { readFileSync, symlinkSync } from 'node:fs'
import { request } from 'node:http'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { WebSocket } from 'ws'
import { makeFolder, makeMod, modstage } from '../support/cli.ts'
import { startPreviewer } from '../support/previewer.mjs'

const env = { XDG_CACHE_HOME: makeFolder() }
const mod = makeMod('export const register = () => {}', { 'a.stories.json': {} })

/** `fetch` would tidy the path and refuse to set Host. */
async function get({ port }, path, headers = {}) {
  const [response] = await once(request({ host: '127.0.0.1', port, path, headers }).end(), 'response')
  response.resume()
  return response
}

async function connect(url, options) {
  const socket = new WebSocket(url.replace('http', 'ws'), options)
  await once(socket, 'open')
  return socket
}

/** Sends a message, and resolves with the next one of this type. */
const exchange = (socket, message, type) =>
  new Promise(resolve => {
    socket.on('message', data => JSON.parse(data).forEach(each => each.type === type && resolve(each)))
    socket.send(JSON.stringify(message))
  })

const opening = setup => ({ type: 'open', visit: 'one', setup, timeline: { actions: [], waited: 0 } })

describe('the server', () => {
  let server
  let base
  beforeAll(async () => {
    server = await startPreviewer([mod], { env })
    base = new URL(server.url).pathname
  })
  afterAll(() => server.stop())

  test('serves the page on loopback at the printed URL, and the bare origin only to a browser that has been there', async () => {
    expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/[0-9a-f]{32}\/$/)
    const page = await get(server, `${base}?story=a`)
    expect(page.statusCode).toBe(200)
    expect(page.headers['content-security-policy']).toContain("default-src 'self'")
    const cookie = page.headers['set-cookie'][0].split(';')[0]
    expect((await get(server, '/?story=a', { cookie })).headers.location).toBe(`${base}?story=a`)
    for (const path of ['/', '/index.html', `/${'0'.repeat(32)}/`])
      expect((await get(server, path)).statusCode).toBe(403)
  })

  test('refuses another Host, another Origin, and a socket with no token', async () => {
    expect((await get(server, base, { host: `example.test:${server.port}` })).statusCode).toBe(403)
    expect((await get(server, base, { host: `localhost:${server.port}` })).statusCode).toBe(200)
    expect((await get(server, base, { origin: 'http://example.test' })).statusCode).toBe(403)
    await expect(connect(`${server.url}socket`, { origin: 'http://127.0.0.1:1' })).rejects.toThrow('403')
    await expect(connect(`http://127.0.0.1:${server.port}/socket`)).rejects.toThrow('403')
  })

  test.each(['../../package.json', '..%2f..%2fpackage.json', 'assets/../../node/cli.js', '%', 'assets/'])(
    'has no file at %s',
    async path => {
      expect((await get(server, base + path)).statusCode).toBe(404)
    },
  )

  test("gives source lines from the mod's folder only, and outlives a message that is none", async () => {
    const outside = join(makeFolder({ 'notes.ts': 'private' }), 'notes.ts')
    symlinkSync(outside, join(mod, 'linked.ts'))
    const socket = await connect(`${server.url}socket`)
    expect((await exchange(socket, opening({ mod: '..' }), 'scene')).scene.root).toBe(mod)
    const excerpt = async file =>
      (await exchange(socket, { type: 'request', id: 1, name: 'excerpt', request: { file, line: 1 } }, 'answer')).answer
    expect((await excerpt(join(mod, 'hooks', 'register.tsx'))).lines).toEqual(['export const register = () => {}'])
    expect(await excerpt(outside)).toBeUndefined()
    expect(await excerpt(join(mod, 'linked.ts'))).toBeUndefined()
    socket.send('{')
    await once(socket, 'close')
    expect((await get(server, base)).statusCode).toBe(200)
  })

  test('moves on from a busy port, with the same token for the same mod and another for another', async () => {
    const second = await startPreviewer([mod], { env, port: server.port })
    const other = await startPreviewer([makeMod('')], { env })
    await Promise.all([second.stop(), other.stop()])
    expect(second.port).toBeGreaterThan(server.port)
    expect(second.output.stdout).toContain(`Port ${server.port} was busy`)
    expect(new URL(second.url).pathname).toBe(base)
    expect(new URL(other.url).pathname).not.toBe(base)
  })
})

test('names a syntax error before any page is open, and stays up', async () => {
  const server = await startPreviewer([makeMod('\nlet a = = 1')], { env })
  await expect.poll(() => server.output.stderr, { timeout: 20_000 }).toContain('register.tsx:2')
  expect((await get(server, new URL(server.url).pathname)).statusCode).toBe(200)
  expect(await server.stop()).toBe(0)
})

function isRunning(pid) {
  try {
    return !/^\d+ \(.*\) Z/.test(readFileSync(`/proc/${pid}/stat`, 'utf8'))
  } catch {
    return false
  }
}

test.runIf(process.platform === 'linux').each([
  ['SIGINT', 0],
  ['SIGTERM', 0],
  ['SIGKILL', null],
])('%s leaves no process behind', async (signal, code) => {
  const server = await startPreviewer([mod], { env })
  const socket = await connect(`${server.url}socket`)
  await exchange(socket, opening({}), 'frame')
  const children = readFileSync(`/proc/${server.pid}/task/${server.pid}/children`, 'utf8').match(/\d+/g)
  expect(children.some(isRunning)).toBe(true)
  expect(await server.stop(signal)).toBe(code)
  await expect.poll(() => children.some(isRunning), { timeout: 20_000 }).toBe(false)
})

test.each([
  [[makeFolder()], 'This folder is no mod'],
  [[mod, '--port', 'high'], '--port cannot be "high"'],
  [[mod, '--transcript', 'missing.jsonl'], 'missing.jsonl is not a file'],
])('a wrong call exits 2 and says why', async (args, words) => {
  const { code, stderr } = await modstage(['preview', ...args, '--no-open'], { env })
  expect(stderr).toContain(words)
  expect(code).toBe(2)
})
