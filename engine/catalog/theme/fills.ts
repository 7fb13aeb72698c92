import type { Gradient, Vector } from '../../protocol/mod-theme.ts'
import * as is from '../value-rules.ts'
import { optional, type Shape, type ValueRule } from '../value-rules.ts'
import { between, COLOR_ROLES, colorAmong, listFrom, objectOr, oneOrList, provided } from './parts.ts'
import { isPathData } from './path-data.ts'

const side = is.numberFrom(1, 256)
const tiling = { size: optional(listFrom(2, 2, side)), repeat: optional(is.boolean) }
const pathData = is.rule('whole SVG path data that starts with M, of at most 16384 characters', isPathData)

/** Each stop with its place from 0 to 1. */
export const stopsOf = ({ stops }: Gradient): { at: number; color: string }[] =>
  stops.map((stop, index) => (typeof stop === 'string' ? { at: index / (stops.length - 1), color: stop } : stop))

/** Each path with the colour that it is drawn in, if it has one. */
export const pathsOf = ({ paths, color }: Vector): { d: string; strokeWidth?: number; color?: string }[] =>
  paths.map(path => ({ color, ...(typeof path === 'string' ? { d: path } : path) }))

export const boxOf = ({ viewBox }: Vector): [number, number] =>
  typeof viewBox === 'number' ? [viewBox, viewBox] : viewBox

type Check = (shape: Shape) => ValueRule

export const gradientRule = (color: ValueRule, fields: Check): ValueRule =>
  is.all(
    fields({
      stops: listFrom(2, 16, objectOr(color, fields({ at: is.numberFrom(0, 1), color }))),
      angle: between(-360, 360),
      shape: optional(is.oneOf('linear', 'radial')),
      ...tiling,
    }),
    provided<Gradient>(
      gradient => stopsOf(gradient).every(({ at }, index, stops) => at >= (stops[index - 1]?.at ?? 0)),
      'stops must run in order',
    ),
  )

export const vectorShape = (color: ValueRule, fields: Check, leastStroke: number): Shape => ({
  viewBox: oneOrList(side, listFrom(2, 2, side)),
  paths: listFrom(
    1,
    64,
    objectOr(pathData, fields({ d: pathData, strokeWidth: between(leastStroke, 64), color: optional(color) })),
  ),
  color: optional(color),
  ...tiling,
})

const groundColor = colorAmong(COLOR_ROLES)

/** The engine passes a still ground on unread. A surface that finds this fault in it keeps its own page. */
export const groundRule: ValueRule = is.shaped({
  color: optional(groundColor),
  gradient: optional(gradientRule(groundColor, is.shaped)),
  vector: optional(
    is.all<unknown>(
      is.shaped(vectorShape(groundColor, is.shaped, Number.MIN_VALUE)),
      provided<Vector>(vector => pathsOf(vector).some(({ color }) => color), 'has no path with a colour'),
    ),
  ),
})
