import '../../shared/fonts.css'
import './terminal-view.css'
import { type ReactNode, useRef } from 'react'
import type { SiteFrame } from '../../../engine/protocol/frame.ts'
import type { Rect } from '../../../engine/protocol/geometry.ts'
import type { Intent } from '../../../engine/protocol/intent.ts'
import type { Theme } from '../../../engine/protocol/surface.ts'
import { CELL_HEIGHT, CELL_WIDTH, FONT_SIZE, WIDE_FONT_SIZE } from '../vector/cell.ts'
import { PALETTES } from '../vector/palette.ts'
import { ScreenArea, type ScreenCells } from './screen-area.tsx'
import { useKeys } from './use-keys.ts'
import { usePointer } from './use-pointer.ts'

export type ScreenViewProps = {
  screen: ScreenCells
  theme: Theme
  sites: readonly Pick<SiteFrame, 'id' | 'body'>[]
  /** Draws only these parts of the screen, one under another. Intents still count in the screen's cells. */
  crops?: readonly Rect[]
  /** Without it the view is a still picture. */
  onIntent?: (intent: Intent) => void
}

const SIZES = {
  '--cell-width': `${CELL_WIDTH}px`,
  '--cell-height': `${CELL_HEIGHT}px`,
  '--font-size': `${FONT_SIZE}px`,
  '--wide-font-size': `${WIDE_FONT_SIZE}px`,
}

/** Terminal cells as real text on an exact grid. */
export function ScreenView({ screen, theme, sites, crops, onIntent }: ScreenViewProps): ReactNode {
  const root = useRef<HTMLDivElement>(null)
  const field = useRef<HTMLTextAreaElement>(null)
  const { columns, rows } = screen
  const palette = PALETTES[theme]
  const areas = crops?.length ? crops : [{ left: 0, top: 0, columns, rows }]
  return (
    <div
      ref={root}
      className="terminal-view"
      data-columns={columns}
      data-rows={rows}
      style={{ ...SIZES, color: palette.foreground, background: palette.background }}
      tabIndex={onIntent && -1}
      {...usePointer(root, onIntent)}
      {...useKeys(field, onIntent)}
    >
      {areas.map((area, index) => (
        <ScreenArea key={index} screen={screen} area={area} palette={palette} sites={sites} />
      ))}
      {onIntent && (
        <textarea
          ref={field}
          className="terminal-keys"
          aria-label="Terminal keyboard. Press Escape and then Tab to leave."
          autoCapitalize="off"
          autoComplete="off"
          spellCheck={false}
        />
      )}
    </div>
  )
}
