type Shape = { x: number; y: number; columns: number; rows: number; kind: string }

/** A Client's size in cells, and what it floats over. */
export type Region = { columns: number; rows: number; beneath: Shape[] }

/** What is beneath a region, cut to it. */
export function shapesWithin({ columns, rows, beneath }: Region): Shape[] {
  return beneath.flatMap(shape => {
    const [x, y] = [Math.max(shape.x, 0), Math.max(shape.y, 0)]
    const [right, bottom] = [Math.min(shape.x + shape.columns, columns), Math.min(shape.y + shape.rows, rows)]
    return right > x && bottom > y ? { x, y, columns: right - x, rows: bottom - y, kind: shape.kind } : []
  })
}
