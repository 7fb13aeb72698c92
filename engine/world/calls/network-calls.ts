import type { HttpFixture } from '../../protocol/story.ts'
import { asFields, asNumber, asString, type Fields, isFields } from '../../transcript/fields.ts'
import { type Answers, asValues, callFailure, type Setting } from '../setting.ts'

const DEFAULT_TIMEOUT_MS = 30_000
const MAX_BODY_BYTES = 16 * 2 ** 20

type Reply = { status: number; headers: Record<string, string>; text: string }

function matchesUrl(pattern: string, url: string): boolean {
  const [first = '', ...parts] = pattern.split('*')
  const last = parts.pop()
  if (last === undefined) return url === pattern
  let end = url.startsWith(first) ? first.length : -1
  for (const part of parts) if (end >= 0) end = url.includes(part, end) ? url.indexOf(part, end) + part.length : -1
  return end >= 0 && url.length - last.length >= end && url.endsWith(last)
}

function fixtureReply({ status = 200, headers, body = '' }: HttpFixture): Reply {
  const type = typeof body === 'string' ? 'text/plain' : 'application/json'
  const given = Object.entries(headers ?? {}).map(([name, value]) => [name.toLowerCase(), value])
  const text = typeof body === 'string' ? body : JSON.stringify(body)
  return { status, headers: { 'content-type': type, ...Object.fromEntries(given) }, text }
}

async function realReply(url: string, method: string, { headers, body, timeoutMs, redirect }: Fields): Promise<Reply> {
  if (!/^https?:/i.test(url)) throw new Error('only http and https are fetched')
  const response = await fetch(url, {
    method,
    headers: asFields(headers) as Record<string, string>,
    body: isFields(body) ? Buffer.from(String(body.base64), 'base64') : asString(body),
    redirect: redirect === 'manual' ? 'manual' : 'follow',
    signal: AbortSignal.timeout(asNumber(timeoutMs) ?? DEFAULT_TIMEOUT_MS),
  })
  const chunks: Uint8Array[] = []
  let size = 0
  for await (const chunk of response.body ?? []) {
    if ((size += chunk.length) > MAX_BODY_BYTES) throw new Error('the body is too large')
    chunks.push(chunk)
  }
  return {
    status: response.status,
    headers: Object.fromEntries(response.headers),
    text: Buffer.concat(chunks).toString(),
  }
}

export function networkCalls(setting: Setting): Answers {
  const { fixture, effects } = setting

  async function request(url: string, init: Fields): Promise<Reply> {
    const method = asString(init.method)?.toUpperCase() ?? 'GET'
    const written = fixture.http?.find(
      entry => matchesUrl(entry.url, url) && (entry.method?.toUpperCase() ?? method) === method,
    )
    if (written) return fixtureReply(written)
    const fetchOnce = () => effects.once('net', ['fetch', method, url, init.body], () => realReply(url, method, init))
    const real = init.socketPath === undefined ? fetchOnce() : undefined
    if (real) return real
    setting.missing('http.fetch', `${method} ${url}`, { http: [{ url, status: 200, body: '' }] })
    throw new Error('ENOTFOUND')
  }

  return asValues({
    'http.fetch': async ({ url, init }, call) => {
      const reply = await request(String(url), asFields(init)).catch((error: Error) => {
        throw callFailure(call, String(url), `failed: ${asString(asFields(error.cause).code) ?? error.message}`)
      })
      return { ...reply, ok: reply.status >= 200 && reply.status < 300 }
    },
    'mcp.connect': ({ server }) =>
      fixture.mcp?.some(entry => entry.server === server)
        ? { isConnected: true, server }
        : { isConnected: false, reason: 'unlisted', message: `no MCP server is named ${String(server)}` },
    'mcp.call': (input, call) => {
      const [server, tool] = [String(input.server), String(input.tool)]
      const written = fixture.mcp?.find(entry => entry.server === server && entry.tool === tool)
      if (written) return { content: [{ type: 'text', text: written.text }], isError: written.isError ?? false }
      setting.missing(call.event, `${server} ${tool}`, { mcp: [{ server, tool, text: '' }] })
      throw callFailure(call, server, 'failed: the server is not connected')
    },
  })
}
