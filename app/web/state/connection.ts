import type { SiteMetrics } from '../../../engine/protocol/metrics.ts'
import { measureSite } from '../../../renderers/dom/measure-site.tsx'
import { loadFonts } from '../../../renderers/shared/load-fonts.ts'
import type { RequestName, Requests, ToPage, ToServer } from '../../wire/messages.ts'
import { receive } from './receive.ts'
import { getState, setState } from './store.ts'

const RETRY_MS = 400

type Answer = Extract<ToPage, { type: 'answer' }>

const awaited = new Map<number, (answer: Omit<Answer, 'type' | 'id'>) => void>()
/** Started now, because its script cannot be fetched once the server is gone. */
const lookout = 'SharedWorker' in window ? new SharedWorker(new URL('./lookout.ts', import.meta.url)) : undefined
let socket: WebSocket | undefined
let nextId = 0

export function send(message: ToServer): void {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message))
}

export function ask<Name extends RequestName>(
  name: Name,
  request: Parameters<Requests[Name]>[0],
): Promise<ReturnType<Requests[Name]>> {
  return new Promise((resolve, reject) => {
    if (socket?.readyState !== WebSocket.OPEN) return reject(new Error('modstage is not running.'))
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

async function measure({ id, site, frame }: Extract<ToPage, { type: 'measure' }>, from: WebSocket): Promise<void> {
  let metrics: SiteMetrics = { contentRows: 0, boxes: [] }
  try {
    await loadFonts()
    metrics = measureSite(site, frame)
  } finally {
    // The mod waits for this answer, so it gets one even when the tree cannot be laid out.
    if (from === socket) send({ type: 'measured', id, metrics })
  }
}

function open(): void {
  const opened = new WebSocket(new URL('socket', location.href.replace(/^http/, 'ws').replace(/#.*/, '')))
  socket = opened
  opened.addEventListener('open', () => {
    const { visit, setup, timeline } = getState()
    setState({ link: 'open' })
    send({ type: 'open', visit, setup, timeline })
    sendSwitches()
  })
  opened.addEventListener('message', ({ data }) => {
    const message = JSON.parse(data as string) as ToPage
    if (message.type === 'measure') void measure(message, opened)
    else if (message.type === 'answer') awaited.get(message.id)?.(message)
    else setState(receive(message, getState()))
  })
  opened.addEventListener('close', () => {
    setState({ link: 'lost', edition: getState().edition + 1 })
    for (const answer of awaited.values()) answer({ trouble: { message: 'modstage has stopped.' } })
    if (lookout) lookout.port.postMessage(location.pathname)
    else setTimeout(open, RETRY_MS)
  })
}

/** Opens the line to the server, and opens it again whenever it drops, with the steps that were taken so far. */
export function connect(): void {
  void loadFonts()
  lookout?.port.addEventListener('message', open)
  lookout?.port.start()
  document.addEventListener('visibilitychange', sendSwitches)
  open()
}
