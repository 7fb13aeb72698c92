import { once } from 'node:events'
import { createServer } from 'node:http'
import { PassThrough } from 'node:stream'
import { text } from 'node:stream/consumers'
import type { FloorCall } from '../../../engine/host/host-contract.ts'
import { type Fields, isFields } from '../../../engine/protocol/fields.ts'
import type { Sighting } from './observation.ts'

type Message =
  | { type: 'ready' }
  | ({ type: 'sighting' } & Sighting)
  | { type: 'call'; id: string; event: string; plugin: string; input: Fields }
  | { type: 'more' | 'cancel'; id: string }

export type RelayOptions = {
  socket: string
  /** Real paths, each with the one that a story shows in its place. */
  paths: [real: string, shown: string][]
  answer(call: FloorCall): unknown
  onSighting(sighting: Sighting): void
}

/** Where the listener and the floor report to. `heardAt` is when either last did. */
export type Relay = { isFloorReady: boolean; heardAt: number; close(): void }

/** A plugin can only refuse a call, so a failure is a refusal in both engines. */
export async function answerOrRefuse(answer: () => unknown): Promise<unknown> {
  try {
    return await answer()
  } catch (error) {
    return { deny: (error as Error).message }
  }
}

export async function openRelay({ socket, paths, answer, onSighting }: RelayOptions): Promise<Relay> {
  const calls = new Map<string, { abort: AbortController; replies: AsyncIterator<unknown> }>()

  function start({ id, event, plugin, input }: Extract<Message, { type: 'call' }>): void {
    const [abort, replies] = [new AbortController(), new PassThrough({ objectMode: true })]
    const emit = (chunk: unknown): void => void replies.write({ chunk })
    calls.set(id, { abort, replies: replies[Symbol.asyncIterator]() })
    void answerOrRefuse(() => answer({ event, plugin, input, signal: abort.signal, emit })).then(fields => {
      replies.end({ answer: { fields, isVoid: isFields(fields) && 'value' in fields && fields.value === undefined } })
    })
  }

  async function replyTo(message: Message): Promise<unknown> {
    relay.heardAt = performance.now()
    switch (message.type) {
      case 'ready':
        return void (relay.isFloorReady = true)
      case 'sighting':
        return onSighting(message)
      case 'cancel':
        return calls.get(message.id)?.abort.abort()
      case 'call':
        start(message)
    }
    return (await calls.get(message.id)?.replies.next())?.value
  }

  const server = createServer({ requestTimeout: 0 }, (request, response) => {
    text(request)
      .then(body => paths.reduce((shown, [real, path]) => shown.replaceAll(real, path), body))
      .then(async body => response.end(JSON.stringify((await replyTo(JSON.parse(body) as Message)) ?? {})))
      .catch(() => response.destroy())
  })
  const relay: Relay = {
    isFloorReady: false,
    heardAt: 0,
    close() {
      server.closeAllConnections()
      server.close()
    },
  }
  await once(server.listen(socket), 'listening')
  return relay
}
