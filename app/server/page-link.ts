import type { WebSocket } from 'ws'
import type { Frame } from '../../engine/protocol/frame.ts'
import type { Measure, SiteMetrics } from '../../engine/protocol/metrics.ts'
import type { Surface } from '../../engine/protocol/surface.ts'
import { measureTerminal } from '../../renderers/terminal/screen/draw-screen.ts'
import { toPatch } from './frame-patch.ts'
import type { ToPage, ToServer } from './messages.ts'

export type PageMessage = Exclude<ToServer, { type: 'measured' }>

/** The server's end of one open page. */
export type PageLink = {
  send(message: ToPage): void
  show(frame: Frame): void
  /** The page lays the graphical surfaces out, so the previewer needs no browser of its own. */
  measure: Measure
  listen(onMessage: (message: PageMessage) => void): void
}

const UNMEASURED: SiteMetrics = { contentRows: 0, boxes: [] }

export function connectPage(socket: WebSocket): PageLink {
  const shown = new Map<Surface, Frame>()
  const measuring = new Map<number, (metrics: SiteMetrics) => void>()
  const isOpen = (): boolean => socket.readyState === socket.OPEN
  const send = (message: ToPage): void => void (isOpen() && socket.send(JSON.stringify(message)))
  let nextId = 0

  socket.on('error', () => socket.terminate())
  socket.on('close', () => measuring.forEach(answer => answer(UNMEASURED)))

  return {
    send,
    show(frame) {
      const last = shown.get(frame.surface)
      if (frame === last) return
      shown.set(frame.surface, frame)
      send({ type: 'frame', patch: toPatch(frame, last) })
    },
    measure(site, frame) {
      if (frame.surface === 'terminal') return measureTerminal(site, frame)
      if (!isOpen()) return UNMEASURED
      const id = nextId++
      send({ type: 'measure', id, site: { ...site, sources: {} }, frame: { ...frame, sites: [] } })
      return new Promise(answer => measuring.set(id, answer))
    },
    listen(onMessage) {
      socket.on('message', data => {
        try {
          const message = JSON.parse(String(data)) as ToServer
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
