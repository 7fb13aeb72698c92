import type { CSSProperties, ReactNode } from 'react'

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; font-src data:"
const FORWARDED = ['wheel', 'pointerdown', 'pointermove', 'pointerup', 'click']

const loaded = new WeakSet<HTMLIFrameElement>()

export const hasLoaded = (frame: HTMLIFrameElement): boolean => loaded.has(frame)

/** Events in a frame stop at its edge, so the pane round it would not scroll or hover. They are raised again outside. */
function forwardEvents(frame: HTMLIFrameElement): void {
  const forward = (event: Event): void => {
    const { clientX, clientY, button, buttons } = event as MouseEvent
    const { left, top, width } = frame.getBoundingClientRect()
    const scale = width / frame.offsetWidth
    const init = {
      bubbles: true,
      cancelable: true,
      button,
      buttons,
      clientX: left + clientX * scale,
      clientY: top + clientY * scale,
    }
    const { deltaX, deltaY, deltaMode } = event as WheelEvent
    const { pointerId, pointerType } = event as PointerEvent
    const copy =
      event.type === 'wheel'
        ? new WheelEvent(event.type, { ...init, deltaX, deltaY, deltaMode })
        : new PointerEvent(event.type, { ...init, pointerId, pointerType })
    if (!frame.dispatchEvent(copy)) event.preventDefault()
  }
  for (const type of FORWARDED) frame.contentDocument?.addEventListener(type, forward, { passive: false })
}

type SvgFrameProps = { path: string; markup: string; title: string; pageCss: string; style: CSSProperties }

/** The sandbox allows no script, form, pop-up or navigation. It shares our origin only so that we can hear its events. */
export function SvgFrame({ path, markup, title, pageCss, style }: SvgFrameProps): ReactNode {
  const head = `<!doctype html><meta http-equiv="Content-Security-Policy" content="${POLICY}">`
  const sheet = `<style>html{overflow:hidden;touch-action:none;${pageCss}}body{margin:0}body>svg{display:block;width:100vw;height:100vh}</style>`
  const page = head + sheet + markup
  return (
    <iframe
      // A frame for each page: a `load` event does not say whose it is, and an earlier page's can come late.
      key={page}
      data-path={path}
      className="el-picture"
      style={style}
      title={title}
      tabIndex={-1}
      sandbox="allow-same-origin"
      referrerPolicy="no-referrer"
      srcDoc={page}
      onLoad={({ currentTarget: frame }) => {
        loaded.add(frame)
        forwardEvents(frame)
      }}
    />
  )
}
