// How the listener and the floor reach modstage: over a Unix socket of its own.
import { SOCKET } from './setup.js'

export async function post($, message) {
  const request = { method: 'POST', socketPath: SOCKET, body: JSON.stringify(message), timeoutMs: 600_000 }
  return JSON.parse((await $.http.fetch('http://modstage/', request)).text)
}
