import type { Cell } from '../protocol/geometry.ts'
import type { Extent } from '../protocol/room.ts'
import { clamp } from '../protocol/clamp.ts'

/** What a drag selects in the terminal. It keeps to the body that it began in. */
export function selectionOf(from: Cell, to: Cell, { columns, rows }: Extent): [Cell, Cell] {
  const column = to.row < 0 ? 0 : to.row >= rows ? columns - 1 : clamp(to.column, 0, columns - 1)
  const end = { column, row: clamp(to.row, 0, rows - 1) }
  const isForwards = end.row > from.row || (end.row === from.row && end.column >= from.column)
  return isForwards ? [from, end] : [end, from]
}
