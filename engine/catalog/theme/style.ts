import type { Fill, StyleRule, Vector } from '../../protocol/mod-theme.ts'
import * as is from '../value-rules.ts'
import { optional, type Shape, type ValueRule } from '../value-rules.ts'
import { boxOf, gradientRule, pathsOf, vectorShape } from './fills.ts'
import {
  between,
  COLOR_ROLES,
  colorAmong,
  jsonOf,
  listFrom,
  MESSAGE_COLORS,
  objectOr,
  oneOrList,
  only,
  provided,
} from './parts.ts'

const WIDEST_EDGE = 48

const color = colorAmong([...COLOR_ROLES, ...MESSAGE_COLORS])
const sides = (most: number) => optional(oneOrList(is.numberFrom(0, most), listFrom(4, 4, is.numberFrom(0, most))))

/** A sliced drawing's cuts, from the top clockwise: in its own units, and as drawn. */
export function cutsOf(vector: Vector): { cuts: number[]; edges: number[] } {
  const { slice = 0 } = vector
  const cuts = typeof slice === 'number' ? [slice, slice, slice, slice] : slice
  const box = boxOf(vector)
  const axisOf = (index: number) => 1 - (index % 2)
  return { cuts, edges: cuts.map((cut, index) => (cut * (vector.size ?? box)[axisOf(index)]!) / box[axisOf(index)]!) }
}

function hasMiddle(vector: Vector): boolean {
  const [[top, right, bottom, left], [width, height]] = [cutsOf(vector).cuts, boxOf(vector)]
  return left! + right! < width && top! + bottom! < height
}

const vector = is.all(
  only({ ...vectorShape(color, only, 0.1), slice: sides(256) }),
  provided<Vector>(given => pathsOf(given).every(path => path.color), 'has a path with no colour'),
  provided(hasMiddle, 'has a slice that leaves no middle'),
  provided<Vector>(given => Math.max(...cutsOf(given).edges) <= WIDEST_EDGE, `has an edge over ${WIDEST_EDGE} points`),
)

const words = {
  color: optional(color),
  fontFamily: optional(listFrom(1, 1, is.oneOf('sans', 'serif', 'mono', 'code', 'cursive'))),
}

const type = {
  ...words,
  fontSize: between(11, 28),
  fontWeight: optional(is.oneOf('regular', 'medium', 'semibold', 'bold')),
  italic: optional(is.boolean),
  letterSpacing: between(-1, 4),
  lineHeight: between(12, 48),
}

const box = {
  backgroundColor: optional(color),
  fill: optional(
    is.all(
      only({ gradient: optional(gradientRule(color, only)), vector: optional(vector) }),
      provided<Fill>(fill => Object.keys(fill).length === 1, 'must have either a gradient or a vector'),
    ),
  ),
  radius: sides(64),
  borderColor: optional(color),
  borderWidth: between(0, 8),
  shadow: optional(
    objectOr(is.oneOf('none'), only({ x: between(-16, 16), y: between(-16, 16), blur: between(0, 32), color })),
  ),
  ...Object.fromEntries(
    ['', 'X', 'Y', 'Top', 'Right', 'Bottom', 'Left'].map(side => [`padding${side}`, between(0, 48)]),
  ),
}

const ruleOf = (shape: Shape): ValueRule =>
  is.all(
    only(shape),
    provided<StyleRule>(
      ({ fontSize = 0, lineHeight = Infinity }) => lineHeight >= fontSize,
      'has a lineHeight under its fontSize',
    ),
  )

const message = ruleOf({ ...type, ...box, rotate: between(-3, 3) })
const messages = optional(oneOrList(message, listFrom(1, 4, message)))

export const styleRule: ValueRule = is.all<unknown>(
  jsonOf(1500, 65_536),
  only({
    Text: optional(ruleOf(type)),
    Heading: optional(ruleOf(type)),
    UserMessage: messages,
    AssistantMessage: messages,
    ToolUse: optional(ruleOf({ ...words, ...box })),
  }),
  provided<object>(style => Object.keys(style).length > 0, 'is empty'),
)
