import { once } from 'node:events'
import { readFile } from 'node:fs/promises'
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { type WebSocket, WebSocketServer } from 'ws'
import { Problem } from '../../../engine/protocol/problem.ts'
import { admit, cookieOf, type Gate } from './admit.ts'
import { listPageFiles, type PageFile } from './page-files.ts'

export type PageServer = { url: string; port: number; close(): Promise<void> }

const LOOPBACK = '127.0.0.1'
const PORTS_TRIED = 50

const HEADERS = {
  // Whatever a mod draws, the page loads nothing from elsewhere and runs no script but its own.
  'content-security-policy':
    "default-src 'self'; img-src 'self' data: blob:; font-src 'self' data:; style-src 'self' 'unsafe-inline'; object-src 'none'; base-uri 'self'; form-action 'none'",
  // The address holds the token, and a mod's Link may lead anywhere.
  'referrer-policy': 'no-referrer',
  'x-content-type-options': 'nosniff',
}

async function listen(server: Server, first: number): Promise<number> {
  const last = Math.min(65_535, first + PORTS_TRIED - 1)
  for (let port = first; ; port++) {
    try {
      await once(server.listen(port, LOOPBACK), 'listening')
      return (server.address() as AddressInfo).port
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException
      if (code === 'EADDRINUSE' && port < last) continue
      const message =
        code === 'EADDRINUSE' ? `Ports ${first} to ${last} are busy` : `Port ${port} cannot be used (${code})`
      throw new Problem(message, { fix: 'Choose another with --port, or any free one with --port 0.', exitCode: 2 })
    }
  }
}

async function respond(
  request: IncomingMessage,
  response: ServerResponse,
  gate: Gate,
  files: Map<string, PageFile>,
): Promise<void> {
  const say = (status: number, text: string): void =>
    void response.writeHead(status, { ...HEADERS, 'content-type': 'text/plain; charset=utf-8' }).end(`${text}\n`)
  const admission = admit(request, gate)
  if (admission.kind === 'refused') return say(403, admission.reason)
  if (request.method !== 'GET' && request.method !== 'HEAD') return say(405, 'Only GET is served.')
  if (admission.kind === 'redirected')
    return void response.writeHead(302, { ...HEADERS, location: admission.location }).end()

  const file = files.get(admission.file)
  const content = file && (await readFile(file.path).catch(() => undefined))
  if (!file || !content) return say(404, 'There is no such page.')
  const keeping =
    admission.file === ''
      ? { 'cache-control': 'no-store', 'set-cookie': `${cookieOf(gate)}; Path=/; HttpOnly; SameSite=Strict` }
      : { 'cache-control': 'private, max-age=31536000, immutable' }
  response.writeHead(200, { ...HEADERS, ...keeping, 'content-type': file.type }).end(content)
}

/** Serves the built page and its WebSocket on loopback, at this port or the next free one. */
export async function serve(options: Gate & { onSocket(socket: WebSocket): void }): Promise<PageServer> {
  const files = listPageFiles()
  const server = createServer()
  const gate = { token: options.token, port: await listen(server, options.port) }
  const sockets = new WebSocketServer({ noServer: true })

  server.on('request', (request, response) => void respond(request, response, gate, files))
  server.on('upgrade', (request, stream, head) => {
    stream.on('error', () => stream.destroy())
    const admission = admit(request, gate)
    if (admission.kind === 'admitted' && admission.file === 'socket')
      sockets.handleUpgrade(request, stream, head, options.onSocket)
    else stream.end('HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n', () => stream.destroy())
  })

  return {
    url: `http://${LOOPBACK}:${gate.port}/${gate.token}/`,
    port: gate.port,
    async close() {
      const closed = once(server.close(), 'close')
      for (const socket of sockets.clients) socket.terminate()
      server.closeAllConnections()
      await closed
    },
  }
}
