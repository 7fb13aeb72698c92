import type { InputOf } from '../../catalog/calls.ts'
import type { FloorCall } from '../../host/host-contract.ts'
import type { HttpReply } from '../../protocol/world-fixture.ts'
import { layReply, textOfReply, TIMED_OUT, troubleOf } from '../fixtures/reply.ts'
import { realFetch } from '../real/real-call.ts'
import { type Answers, asValues, callFailure, type Setting } from '../setting.ts'
import { realRequest, type Request } from '../real/real-request.ts'

const DEFAULT_TIMEOUT_MS = 30_000

function withType({ headers = {}, ...reply }: HttpReply): HttpReply {
  const isJson = reply.bodyFile === undefined ? typeof (reply.body ?? '') !== 'string' : /\.json$/i.test(reply.bodyFile)
  const given = Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value])
  return {
    ...reply,
    headers: { 'content-type': isJson ? 'application/json' : 'text/plain', ...Object.fromEntries(given) },
  }
}

export function networkCalls(setting: Setting): Answers {
  const { fixtures, effects } = setting

  async function replyTo(request: Request, call: FloorCall): Promise<HttpReply> {
    const { url, method, init } = request
    const written = fixtures.http.take(request)
    if (written) {
      const reply = layReply(written.parts, 'body', 'bodyFile')
      return written.isRecorded ? reply : withType(reply)
    }
    const isSendable = init.socketPath === undefined
    const real =
      isSendable && effects.once('net', ['fetch', method, url, init.body], reality => realRequest(reality, request))
    if (real) return real
    const summary = `${method} ${url}`
    const offered = { url, method, status: 200, body: '' }
    setting.missing(call, summary, { http: [offered] }, { nearest: fixtures.http.nearest(summary) })
    if (isSendable) setting.options.grants?.onUnanswered?.(summary, realFetch(setting, request))
    return { error: 'ENOTFOUND' }
  }

  async function fetchUrl({ url, init: given }: InputOf<'http.fetch'>, call: FloorCall) {
    const init: Request['init'] = given ?? {}
    if (!URL.canParse(url) || !/^https?:$/.test(new URL(url).protocol))
      throw callFailure(call, url, 'refused: it is no http or https address')
    const timeoutMs = init.timeoutMs ?? DEFAULT_TIMEOUT_MS
    const reply = await replyTo({ url, method: init.method?.toUpperCase() ?? 'GET', init, timeoutMs }, call)
    const error = await troubleOf(setting, reply, call.signal, timeoutMs)
    if (error !== undefined)
      throw callFailure(call, url, error === TIMED_OUT ? `aborted: no answer after ${timeoutMs}ms` : `failed: ${error}`)
    const { status = 200, headers = {} } = reply
    return {
      status,
      headers,
      text: textOfReply(reply.body, reply.bodyFile),
      ok: status >= 200 && status < 300,
    }
  }

  return asValues({
    'http.fetch': fetchUrl,
    'mcp.connect': ({ server }) =>
      setting.fixture.mcp?.some(entry => entry.server === server)
        ? { isConnected: true, server }
        : { isConnected: false, reason: 'unlisted', message: `no MCP server is named ${String(server)}` },
    'mcp.call': async (input, call) => {
      const [server, tool] = [String(input.server), String(input.tool)]
      const written = fixtures.mcp.take({ server, tool })
      if (!written) {
        const summary = `${server} ${tool}`
        setting.missing(
          call,
          summary,
          { mcp: [{ server, tool, text: '' }] },
          { nearest: fixtures.mcp.nearest(summary) },
        )
        throw callFailure(call, server, 'failed: the server is not connected')
      }
      const reply = layReply(written.parts)
      const error = await troubleOf(setting, reply, call.signal)
      if (error !== undefined) throw callFailure(call, server, `failed: ${error}`)
      return { content: [{ type: 'text', text: reply.text ?? '' }], isError: reply.isError ?? false }
    },
  })
}
