/** Positions are in cells on every surface: whole ones in the terminal, `ch` and `lh` with fractions elsewhere. */
export type Cell = { column: number; row: number }
export type Rect = { left: number; top: number; columns: number; rows: number }

export const contains = ({ left, top, columns, rows }: Rect, { column, row }: Cell): boolean =>
  column >= left && column < left + columns && row >= top && row < top + rows
