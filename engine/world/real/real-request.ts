import type { InputOf } from '../../catalog/calls.ts'
import { fieldsOf, isFields } from '../../protocol/fields.ts'
import type { HttpReply } from '../../protocol/world-fixture.ts'
import { asString } from '../../transcript/fields.ts'
import { TIMED_OUT } from '../fixtures/reply.ts'
import type { Reality } from '../reality.ts'

const MAX_BODY_BYTES = 16 * 2 ** 20

export type Request = {
  url: string
  method: string
  init: Partial<NonNullable<InputOf<'http.fetch'>['init']>>
  timeoutMs: number
}

const mapValues = (headers: object, change: (text: string) => string): Record<string, string> =>
  Object.fromEntries(Object.entries(headers).map(([name, value]) => [name, change(String(value))]))

async function send({ secrets }: Reality, { url, method, init, timeoutMs }: Request): Promise<HttpReply> {
  const { headers, body, redirect } = init
  const response = await fetch(secrets.reveal(url), {
    method,
    headers: mapValues(headers ?? {}, secrets.reveal),
    body: isFields(body)
      ? Buffer.from(String(body.base64), 'base64')
      : typeof body === 'string'
        ? secrets.reveal(body)
        : undefined,
    redirect: redirect === 'manual' ? 'manual' : 'follow',
    signal: AbortSignal.timeout(timeoutMs),
  })
  const chunks: Uint8Array[] = []
  let size = 0
  for await (const chunk of response.body ?? []) {
    if ((size += chunk.length) > MAX_BODY_BYTES) return { error: 'EFBIG' }
    chunks.push(chunk)
  }
  return {
    status: response.status,
    headers: mapValues(Object.fromEntries(response.headers), secrets.conceal),
    body: secrets.conceal(Buffer.concat(chunks).toString()),
  }
}

/** Sends a granted request. A failure is a reply too, with only its code: a message could hold what was sent. */
export async function realRequest(reality: Reality, request: Request): Promise<HttpReply> {
  const entry = { method: request.method, url: request.url, reply: { error: TIMED_OUT } as HttpReply }
  reality.requests.push(entry)
  entry.reply = await send(reality, request).catch((error: Error) => ({
    error: error.name === 'TimeoutError' ? TIMED_OUT : (asString(fieldsOf(error.cause).code) ?? 'EINVAL'),
  }))
  return entry.reply
}
