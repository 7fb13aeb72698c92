import type { Frame, Screen, SiteFrame } from '../../../engine/protocol/frame.ts'
import { contains } from '../../../engine/protocol/geometry.ts'
import type { Tree } from '../../../engine/protocol/tree.ts'
import type { Picture } from '../draw-tree.ts'
import type { Line } from '../line.ts'
import { type Glyph, lineGlyphs } from '../text/glyphs.ts'
import type { Canvas } from './canvas.ts'
import { drawBody, onScreen } from './draw-body.ts'

const isBare = ({ text, style }: Glyph): boolean => text === ' ' && style.bg === undefined && !style.inverse

function eachGlyph(lines: Line[], visit: (glyph: Glyph, column: number, row: number) => void): void {
  lines.forEach((line, row) => {
    let column = 0
    for (const glyph of lineGlyphs(line)) {
      if (glyph.width > 0 && !isBare(glyph)) visit(glyph, column, row)
      column += glyph.width
    }
  })
}

/** Whether anything has been drawn so far in these columns of a row. */
function coverOf({ grid }: Canvas): (row: number, from: number, columns: number) => boolean {
  const covered = new Set<number>()
  const indexOf = (column: number, row: number): number => row * (grid.area.columns + 2) + column
  eachGlyph(grid.lines(), ({ width }, column, row) =>
    covered.add(indexOf(column, row)).add(indexOf(column + width - 1, row)),
  )
  return (row, from, columns) =>
    Array.from({ length: columns }).some((_, step) => covered.has(indexOf(from + step, row)))
}

/** The underlay shows only in cells that the interface left bare, and a glyph only with a bare cell each side of it. */
export function drawUnderlay(canvas: Canvas, underlay: SiteFrame, frame: Frame): void {
  const isCovered = coverOf(canvas)
  eachGlyph(drawBody(underlay, frame).lines, ({ text, width, style }, left, top) => {
    if (!isCovered(top, left - 1, width + 2)) canvas.grid.put(text, width, style, left, top)
    else if (style.bg && !isCovered(top, left, width))
      canvas.grid.fill({ left, top, columns: width, rows: 1 }, style.bg)
  })
}

/** Restates each `anchor="above"` as an offset from the foot of its cell, which is `rows` below the anchor's line. */
function anchored(node: Tree, rows: number): Tree {
  if (node.type !== 'Box') return node
  const { anchor, ...props } = node.props ?? {}
  if (anchor) return { ...node, props: { ...props, bottom: (props.bottom ?? 0) + rows } }
  return { ...node, children: node.children?.map(child => (typeof child === 'string' ? child : anchored(child, rows))) }
}

/** The cells beside the prompt. What floats out of them covers the transcript, the prompt's rules and bare cells. */
export function drawBesidePrompt(canvas: Canvas, beside: SiteFrame, frame: Frame, screen: Screen): Picture[] {
  const { tree, body, props } = beside
  const { transcript, prompt } = screen
  if (!tree || !prompt) return []
  const foot = body.top + body.rows
  const left = Math.max(0, Math.min(body.left, frame.window.columns - Number(props.floatColumns ?? 0)))
  const top = Math.max(0, Math.min(body.top, transcript.rows - Number(props.floatRows ?? 0)))
  const reach = { left, top, columns: frame.window.columns - left, rows: foot - top }
  const cells: Tree = {
    type: 'Box',
    props: { flexDirection: 'column', flexShrink: 0 },
    children: [anchored(tree, foot - transcript.rows)],
  }
  const placing = { justifyContent: 'flex-end', height: reach.rows, paddingLeft: body.left - left } as const
  const placed: Tree = { type: 'Box', props: { flexDirection: 'column', ...placing }, children: [cells] }
  const { lines, pictures } = drawBody({ ...beside, tree: placed, body: reach }, frame)
  const isCovered = coverOf(canvas)
  eachGlyph(lines, ({ text, width, style }, across, down) => {
    const cell = { column: left + across, row: top + down }
    const isOnRule = cell.row === prompt.top || cell.row === prompt.top + prompt.rows - 1
    const isFree = isOnRule || contains(transcript, cell) || !isCovered(cell.row, cell.column, width)
    if (isFree) canvas.grid.put(text, width, style, cell.column, cell.row)
  })
  return onScreen(pictures, reach, reach)
}
