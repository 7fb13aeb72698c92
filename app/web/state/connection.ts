import type { RequestName, Requests, ToPage, ToServer } from '../../wire/messages.ts'
import { getState } from './store.ts'

type Answer = Omit<Extract<ToPage, { type: 'answer' }>, 'type' | 'id'>

const awaited = new Map<number, (answer: Answer) => void>()
let line: ((message: ToServer) => void) | undefined
let nextId = 0

/** Sets what takes the page's messages: the socket, or a recording. With none, each open request fails. */
export function sendThrough(next: typeof line): void {
  line = next
  if (!line) for (const answer of awaited.values()) answer({ trouble: { message: 'modstage has stopped.' } })
}

export const send = (message: ToServer): void => line?.(message)

export const hearAnswer = (id: number, answer: Answer): void => awaited.get(id)?.(answer)

export function ask<Name extends RequestName>(
  name: Name,
  request: Parameters<Requests[Name]>[0],
): Promise<ReturnType<Requests[Name]>> {
  return new Promise((resolve, reject) => {
    if (!line) return reject(new Error('modstage is not running.'))
    const id = nextId++
    awaited.set(id, ({ answer, trouble }) => {
      awaited.delete(id)
      if (trouble) reject(new Error([trouble.message.replace(/\.?$/, '.'), trouble.fix].filter(Boolean).join(' ')))
      else resolve(answer as ReturnType<Requests[Name]>)
    })
    send({ type: 'request', id, name, request })
  })
}

/** The clock also rests while the page is hidden, so that a forgotten tab costs nothing. */
export function sendSwitches(): void {
  const { isPaused, reloadsInPlace } = getState().view
  send({ type: 'switches', isClockRunning: !isPaused && !document.hidden, reloadsInPlace })
}
