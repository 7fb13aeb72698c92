import type { WebSocket } from 'ws'
import type { Frame, SiteFrame } from '../../engine/protocol/frame.ts'
import type { Measure, SiteMetrics } from '../../engine/protocol/metrics.ts'
import type { Surface } from '../../engine/protocol/surface.ts'
import type { Tree } from '../../engine/protocol/tree.ts'
import { measureTerminal } from '../../renderers/terminal/screen/draw-screen.ts'
import { Backlog } from './backlog.ts'
import { createFrameSender } from './frame-sender.ts'
import type { ToPage, ToServer } from '../wire/messages.ts'
import { SameDrawings } from './same-drawings.ts'

export type PageMessage = Exclude<ToServer, { type: 'measured' | 'painted' }>

/** The server's end of one open page. */
export type PageLink = {
  send(message: ToPage): void
  show(frame: Frame): void
  /** Says under a frame how its replay differed from what was done, or takes that back. */
  showDifference(surface: Surface, text: string | undefined): void
  /** Resolves once the page has taken in all that was sent, and is about to paint it. */
  whenPainted(): Promise<void>
  backlog: Backlog
  /** The page lays the graphical surfaces out, so the previewer needs no browser of its own. */
  measure: Measure
  listen(onMessage: (message: PageMessage) => void): void
}

const UNMEASURED: SiteMetrics = { contentRows: 0, boxes: [] }

export function connectPage(socket: WebSocket): PageLink {
  const drawings = new SameDrawings()
  const measured = new WeakMap<Tree, { key: string; metrics: Promise<SiteMetrics> }>()
  const measuring = new Map<number, (metrics: SiteMetrics) => void>()
  const isOpen = (): boolean => socket.readyState === socket.OPEN
  const differences = new Map<Surface, string | undefined>()
  const painting: (() => void)[] = []
  const unsent: string[] = []
  let nextId = 0

  /** All that one turn of the event loop has to say goes as one list, so that the page renders and paints it once. */
  function send(message: ToPage): void {
    if (!isOpen() || unsent.push(JSON.stringify(message)) > 1) return
    setImmediate(() => socket.send(`[${unsent.splice(0).join()}]`))
  }

  async function askToMeasure(site: SiteFrame, frame: Frame): Promise<SiteMetrics> {
    if (!isOpen()) return UNMEASURED
    const id = nextId++
    send({ type: 'measure', id, site, frame: { ...frame, sites: [] } })
    return new Promise(answer => measuring.set(id, answer))
  }

  socket.on('error', () => socket.terminate())
  socket.on('close', () => measuring.forEach(answer => answer(UNMEASURED)))

  return {
    send,
    whenPainted: () => new Promise(resolve => (painting.push(resolve), send({ type: 'paint' }))),
    backlog: new Backlog(),
    show: createFrameSender(send, drawings),
    showDifference(surface, text) {
      if (differences.get(surface) !== text) send({ type: 'difference', surface, text })
      differences.set(surface, text)
    },
    measure(given, frame) {
      const site = { ...given, tree: drawings.treeOf(given, frame), sources: {} }
      if (frame.surface === 'terminal') return measureTerminal(site, frame)
      if (!site.tree) return askToMeasure(site, frame)
      const key = JSON.stringify([
        frame.surface,
        site.body,
        site.seat,
        site.view.fields,
        frame.device,
        frame.paneColumns,
      ])
      if (measured.get(site.tree)?.key !== key) measured.set(site.tree, { key, metrics: askToMeasure(site, frame) })
      return measured.get(site.tree)?.metrics ?? UNMEASURED
    },
    listen(onMessage) {
      socket.on('message', data => {
        try {
          const message = JSON.parse(String(data)) as ToServer
          if (message.type === 'painted') return painting.shift()?.()
          if (message.type !== 'measured') return onMessage(message)
          measuring.get(message.id)?.(message.metrics)
          measuring.delete(message.id)
        } catch {
          socket.close(1007, 'not a modstage message')
        }
      })
    },
  }
}
