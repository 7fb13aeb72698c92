import type { ReactNode } from 'react'
import { cellPixels } from '../../../renderers/dom/site/cell-pixels.ts'
import { contentRows } from '../../../renderers/dom/site/content-rows.ts'
import { CELL_HEIGHT, CELL_WIDTH } from '../../../renderers/terminal/vector/cell.ts'
import { ScreenView } from '../../../renderers/terminal/view/screen-view.tsx'
import type { ShownTile, Tile, Tiles } from '../../wire/capture-contract.ts'
import { ShotView } from './shot-view.tsx'

function TileContent({ content }: Pick<Tile, 'content'>): ReactNode {
  if ('frame' in content) return <ShotView {...content} />
  const { theme, bodies = [], background } = content
  return (
    <div className="tile-cells" style={{ background }}>
      <ScreenView screen={content} theme={theme} sites={bodies} />
    </div>
  )
}

export function TilesView({ theme, tiles, across }: Tiles): ReactNode {
  return (
    <div className={`tiles tiles-${theme}`} style={{ gridTemplateColumns: `repeat(${across}, max-content)` }}>
      {tiles.map(({ heading, content, size }, index) => (
        <figure key={index}>
          {heading && (
            <figcaption>
              <b>{heading.name}</b> {heading.note}
            </figcaption>
          )}
          <div className="tile" style={size}>
            <TileContent content={content} />
          </div>
        </figure>
      ))}
    </div>
  )
}

/** The size that each tile's content has, and where its sites' cells lie on the page. */
export const shownTiles = (stage: HTMLElement): ShownTile[] =>
  Array.from(stage.querySelectorAll('.tile > *'), content => {
    const { width, height } = content.getBoundingClientRect()
    const bodies = Array.from(content.querySelectorAll<HTMLElement>('[data-site]'), body => {
      const box = body.getBoundingClientRect()
      const cell = body.matches('.terminal-site')
        ? { column: CELL_WIDTH, row: CELL_HEIGHT }
        : { ...cellPixels(body), rows: contentRows(body) }
      return {
        site: body.dataset['site'] ?? '',
        x: box.x,
        y: box.y,
        ...cell,
        size: { width: box.width, height: box.height },
      }
    })
    return { width: Math.ceil(width), height: Math.ceil(height), bodies }
  })
