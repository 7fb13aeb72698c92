import { type ReactNode, useEffect, useEffectEvent, useMemo } from 'react'
import type { Frame } from '../../../engine/protocol/frame.ts'
import { contains } from '../../../engine/protocol/geometry.ts'
import type { Intent } from '../../../engine/protocol/intent.ts'
import { drawScreen, type DrawnScreen, measureTerminal } from '../screen/draw-screen.ts'
import type { ScreenCells } from './screen-area.tsx'
import { ScreenView, type ScreenViewProps } from './screen-view.tsx'

type Crops = ScreenViewProps['crops']
export type TerminalViewProps = { frame: Frame } & Pick<ScreenViewProps, 'crops' | 'onIntent'>

/** Only the renderer knows how a toast's text wraps, and so whether a click has landed on its box. */
function overToasts(intent: Intent, { toasts }: DrawnScreen): Intent {
  const cell = intent.type === 'pointer' && intent.action === 'down' && 'screen' in intent.at && intent.at.screen
  const toast = cell && toasts?.find(({ rect }) => contains(rect, cell))
  return toast ? { type: 'dismiss-toast', plugin: toast.plugin, text: toast.text } : intent
}

function drawForPage(frame: Frame, crops: Crops): DrawnScreen & ScreenCells {
  const screen = drawScreen(frame, crops)
  if (!frame.sites.some(({ view }) => view.selection)) return screen
  const sites = frame.sites.map(site => ({ ...site, view: { ...site.view, selection: undefined } }))
  return { ...screen, textLines: drawScreen({ ...frame, sites }, crops).lines }
}

/** The screen, less any site that throws as it is drawn, and an intent that tells the session of each. */
function drawGuarded(frame: Frame, crops: Crops): { screen: DrawnScreen; throws: Intent[] } {
  try {
    return { screen: drawForPage(frame, crops), throws: [] }
  } catch {
    const throws: Intent[] = []
    const sites = frame.sites.map(site => {
      const { threw: reason } = measureTerminal(site, frame)
      if (reason === undefined) return site
      throws.push({ type: 'threw', site: site.id, reason })
      return { ...site, tree: undefined }
    })
    return { screen: drawForPage({ ...frame, sites }, crops), throws }
  }
}

/** The terminal surface. Its root has `data-columns` and `data-rows`, and each site's body a `data-site` overlay. */
export function TerminalView({ frame, crops, onIntent }: TerminalViewProps): ReactNode {
  const { screen, throws } = useMemo(() => drawGuarded(frame, crops), [frame, crops])
  const report = useEffectEvent((intent: Intent) => onIntent?.(intent))
  useEffect(() => throws.forEach(intent => report(intent)), [throws])
  const send = onIntent && ((intent: Intent): void => onIntent(overToasts(intent, screen)))
  return <ScreenView screen={screen} theme={frame.theme} sites={frame.sites} crops={crops} onIntent={send} />
}
