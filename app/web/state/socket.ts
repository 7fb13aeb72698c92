import type { SiteMetrics } from '../../../engine/protocol/metrics.ts'
import { measureSite } from '../../../renderers/dom/measure-site.tsx'
import { loadFonts } from '../../../renderers/shared/load-fonts.ts'
import type { ToPage } from '../../wire/messages.ts'
import { hearAnswer, send, sendSwitches, sendThrough } from './connection.ts'
import { receive } from './receive.ts'
import { getState, setState } from './store.ts'

const RETRY_MS = 400

/** Started now, because its script cannot be fetched once the server is gone. */
const lookout = 'SharedWorker' in window ? new SharedWorker(new URL('./lookout.ts', import.meta.url)) : undefined

async function measure({ id, site, frame }: Extract<ToPage, { type: 'measure' }>, from: WebSocket): Promise<void> {
  let metrics: SiteMetrics = { contentRows: 0, boxes: [] }
  try {
    await loadFonts()
    metrics = measureSite(site, frame)
  } finally {
    // The mod waits for this answer, so it gets one even when the tree cannot be laid out.
    if (from.readyState === WebSocket.OPEN) send({ type: 'measured', id, metrics })
  }
}

function open(): void {
  const opened = new WebSocket(new URL('socket', location.href.replace(/^http/, 'ws').replace(/#.*/, '')))
  opened.addEventListener('open', () => {
    const { visit, setup, timeline } = getState()
    sendThrough(message => opened.send(JSON.stringify(message)))
    setState({ link: 'open' })
    send({ type: 'open', visit, setup, timeline })
    sendSwitches()
  })
  opened.addEventListener('message', ({ data }) => {
    for (const message of JSON.parse(data as string) as ToPage[]) {
      if (message.type === 'measure') void measure(message, opened)
      else if (message.type === 'paint') requestAnimationFrame(() => send({ type: 'painted' }))
      else if (message.type === 'answer') hearAnswer(message.id, message)
      else setState(receive(message, getState()))
    }
  })
  opened.addEventListener('close', () => {
    setState({ link: 'lost', edition: getState().edition + 1 })
    sendThrough(undefined)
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
