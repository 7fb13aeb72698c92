import { memo, type ReactNode } from 'react'
import type { Line, Run } from '../line.ts'
import { clusterWidth, graphemes, PLAIN_ASCII } from '../text/cell-width.ts'
import { isSameStyle } from '../text/glyphs.ts'
import { shapeOf } from '../vector/cell-shapes.ts'
import { CELL_WIDTH } from '../vector/cell.ts'
import { isEmoji } from '../vector/emoji.ts'
import { type Palette, shownColors } from '../vector/palette.ts'

type Piece = { kind: 'plain' | 'shape' | 'letter' | 'wide' | 'emoji'; text: string; cells: number }
type Props = { line: Line; palette: Palette }

function kindOf(cluster: string, cells: number): Piece['kind'] {
  if (cluster.length === 1 && cluster <= '~') return 'plain'
  if (shapeOf(cluster)) return 'shape'
  if (isEmoji(cluster)) return 'emoji'
  return cells > 1 ? 'wide' : 'letter'
}

function pieces(text: string): Piece[] {
  if (PLAIN_ASCII.test(text)) return [{ kind: 'plain', text, cells: text.length }]
  const found: Piece[] = []
  for (const cluster of graphemes(text)) {
    const cells = clusterWidth(cluster)
    const kind = kindOf(cluster, cells)
    const last = found.at(-1)
    if (last?.kind === kind && (kind === 'plain' || kind === 'shape')) {
      last.text += cluster
      last.cells += cells
    } else found.push({ kind, text: cluster, cells })
  }
  return found
}

const pieceSpan = ({ kind, text, cells }: Piece, key: number): ReactNode => (
  <span key={key} className={`terminal-${kind}`} style={{ width: cells * CELL_WIDTH }}>
    {text}
  </span>
)

function runSpan(run: Run, key: number, palette: Palette): ReactNode {
  const parts = pieces(run.text)
  // A border or a divider shows no text, so it has no use for a style.
  if (parts.length === 1 && parts[0]?.kind === 'shape') return pieceSpan(parts[0], key)
  const style = {
    width: parts.reduce((sum, part) => sum + part.cells, 0) * CELL_WIDTH,
    color: shownColors(run, palette).ink,
    fontWeight: run.bold && 700,
    fontStyle: run.italic && 'italic',
  }
  return (
    <span key={key} style={style}>
      {parts.map((piece, index) => (piece.kind === 'plain' ? piece.text : pieceSpan(piece, index)))}
    </span>
  )
}

const isSameRow = (a: Props, b: Props): boolean =>
  a.palette === b.palette &&
  a.line.length === b.line.length &&
  a.line.every((run, index) => run.text === b.line[index]?.text && isSameStyle(run, b.line[index]))

/** The characters of one row. Backgrounds, box lines and underlines are drawn under it. */
export const TextRow = memo(
  ({ line, palette }: Props) => (
    <div className="terminal-row">{line.map((run, key) => runSpan(run, key, palette))}</div>
  ),
  isSameRow,
)
