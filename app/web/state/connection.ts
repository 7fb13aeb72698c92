import type { SiteMetrics } from '../../../engine/protocol/metrics.ts'
import { measureSite } from '../../../renderers/dom/measure-site.tsx'
import { loadFonts } from '../../../renderers/shared/load-fonts.ts'
import type { RequestName, Requests, ToPage, ToServer } from '../../server/messages.ts'
import { receive, type Received } from './receive.ts'
import { getState, setState } from './store.ts'

const RETRY_MS = 400
const BACKGROUND = new Set<ToPage['type']>(['scroll', 'log', 'inspection', 'trail'])
const BACKGROUND_MS = 100
/** During a run of frames, such as a scroll, the inspector waits for a pause, but no more than this many times. */
const MOST_WAITS = 5

type Answer = Extract<ToPage, { type: 'answer' }>

const awaited = new Map<number, (answer: Omit<Answer, 'type' | 'id'>) => void>()
/** Started now, because its script cannot be fetched once the server is gone. */
const lookout = 'SharedWorker' in window ? new SharedWorker(new URL('./lookout.ts', import.meta.url)) : undefined
let socket: WebSocket | undefined
const waiting: Received[] = []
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
export const sendClock = (): void => send({ type: 'clock', isRunning: !getState().view.isPaused && !document.hidden })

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

/** What only the inspector shows waits until the frame before it has been painted, and is then taken in together. */
function receiveSoon(message: Received): void {
  if (waiting.push(message) === 1) awaitPause(MOST_WAITS)
}

function awaitPause(waits: number): void {
  const { frames } = getState()
  setTimeout(
    () => (waits > 1 && getState().frames !== frames ? awaitPause(waits - 1) : receiveWaiting()),
    BACKGROUND_MS,
  )
}

function receiveWaiting(): void {
  for (const message of waiting.splice(0)) setState(receive(message, getState()))
}

function receiveNow(message: Received): void {
  // What waits is of the run that a new scene ends, so it must not come after that.
  if (message.type === 'scene' || message.type === 'shelf') receiveWaiting()
  setState(receive(message, getState()))
}

function open(): void {
  const opened = new WebSocket(new URL('socket', location.href.replace(/^http/, 'ws').replace(/#.*/, '')))
  socket = opened
  opened.addEventListener('open', () => {
    const { setup, trail } = getState()
    setState({ link: 'open' })
    send({ type: 'open', setup, trail })
    sendClock()
  })
  opened.addEventListener('message', ({ data }) => {
    const message = JSON.parse(data as string) as ToPage
    if (message.type === 'measure') void measure(message, opened)
    else if (message.type === 'answer') awaited.get(message.id)?.(message)
    else if (BACKGROUND.has(message.type)) receiveSoon(message)
    else receiveNow(message)
  })
  opened.addEventListener('close', () => {
    receiveWaiting()
    setState({ link: 'lost' })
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
  document.addEventListener('visibilitychange', sendClock)
  open()
}
