import { timingSafeEqual } from 'node:crypto'
import type { IncomingMessage } from 'node:http'

export type Gate = { port: number; token: string }
export type Admission =
  | { kind: 'admitted'; file: string }
  | { kind: 'redirected'; location: string }
  | { kind: 'refused'; reason: string }

const LOOPBACK_NAMES = ['127.0.0.1', 'localhost', '[::1]']

/** Browsers share cookies between the ports of one host, so the name holds the port. */
export const cookieOf = ({ port, token }: Gate): string => `modstage-${port}=${token}`

function isSame(given: string, secret: string): boolean {
  const [left, right] = [Buffer.from(given), Buffer.from(secret)]
  return left.length === right.length && timingSafeEqual(left, right)
}

/** Decides on a request or a WebSocket upgrade. Everything is served under `/TOKEN/`. */
export function admit({ headers, url = '/' }: IncomingMessage, gate: Gate): Admission {
  const { host = '', origin, cookie = '' } = headers
  // A web page can point its own name at 127.0.0.1, but it cannot change the name in Host. Any port is let through,
  // because a tunnel or a container may forward another one.
  if (!LOOPBACK_NAMES.includes(host.replace(/:\d+$/, ''))) {
    return { kind: 'refused', reason: 'modstage answers only at 127.0.0.1 and localhost.' }
  }
  // Any page may open a WebSocket to any host, and only Origin tells which page it was.
  if (origin !== undefined && origin !== `http://${host}`) {
    return { kind: 'refused', reason: 'modstage answers only its own page.' }
  }
  const [, first = '', rest, query = ''] = /^\/([^/?]*)(?:\/([^?]*))?(\?.*)?$/.exec(url) ?? []
  const hasToken = isSame(first, gate.token)
  if (hasToken && rest !== undefined) return { kind: 'admitted', file: rest }
  const isRemembered = first === '' && cookie.split('; ').some(pair => isSame(pair, cookieOf(gate)))
  if (hasToken || isRemembered) return { kind: 'redirected', location: `/${gate.token}/${query}` }
  return { kind: 'refused', reason: 'This address lacks its token. Open the whole URL that modstage printed.' }
}
