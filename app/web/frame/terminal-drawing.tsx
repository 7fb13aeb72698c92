import './terminal-drawing.css'
import type { ReactNode } from 'react'
import { FaultCard } from '../../../renderers/dom/site/fault-card.tsx'
import type { SurfaceViewProps } from '../../../renderers/surface-view.tsx'
import { PALETTES } from '../../../renderers/terminal/vector/palette.ts'
import { TerminalView } from '../../../renderers/terminal/view/terminal-view.tsx'
import { isInMenu, terminalCrops } from './own-sites.ts'

/** The terminal, or the parts of it that hold `sites`. Its cells stay as the real one has them, so faults lie on top. */
export function TerminalDrawing({ frame, sites, fold, onIntent }: SurfaceViewProps & { fold?: number }): ReactNode {
  const faults = new Map(frame.sites.flatMap(({ fault }) => (fault ? [[fault.message, fault] as const] : [])))
  const crops = sites && terminalCrops(frame, sites, fold)
  const isOverPane = frame.sites.some(({ fault, region, seat }) => fault && region === 'pane' && seat !== 'inline')
  const floating = sites ? frame.toasts.filter(({ place }) => place !== 'bar') : []
  const { foreground, background } = PALETTES[frame.theme]
  return (
    <div
      className="terminal-drawing"
      data-padded={!sites?.length || sites.some(site => site.seat !== 'dock' && !isInMenu(site, frame))}
      data-theme={frame.theme}
      style={{ color: foreground, background }}
    >
      {(crops?.length !== 0 || faults.size === 0) && <TerminalView frame={frame} crops={crops} onIntent={onIntent} />}
      {floating.map(({ plugin, text }, index) => (
        <p key={index} className="terminal-toast" onClick={() => onIntent?.({ type: 'dismiss-toast', plugin, text })}>
          {text}
        </p>
      ))}
      {faults.size > 0 && (
        <div className="terminal-faults" data-over={isOverPane || !sites}>
          {[...faults].slice(0, 3).map(([message, fault]) => (
            <FaultCard key={message} fault={fault} />
          ))}
        </div>
      )}
    </div>
  )
}
