import { LIMITS } from '../protocol/limits.ts'
import { STEP_CELLS } from '../protocol/step-cells.ts'
import { wholeNumberFrom, type ValueRule } from './value-rules.ts'
import {
  all,
  atMost,
  boolean,
  color,
  filledString,
  isWithin,
  numberFrom,
  oneOf,
  rule,
  text,
  type Shape,
} from './value-rules.ts'

const each = (names: readonly string[], check: ValueRule): Shape => Object.fromEntries(names.map(name => [name, check]))

const SIDES = ['', 'X', 'Y', 'Top', 'Right', 'Bottom', 'Left']
export const SPACING = [...SIDES.flatMap(side => [`margin${side}`, `padding${side}`]), 'gap', 'rowGap', 'columnGap']
export const OFFSETS = ['top', 'right', 'bottom', 'left']
export const SIZES = ['width', 'height', 'minWidth', 'minHeight']
export const TEXT_STYLES = ['dimColor', 'bold', 'italic', 'underline', 'strikethrough', 'inverse']
export const BORDER_STYLES = 'single double round bold singleDouble doubleSingle classic arrow dashed quote'.split(' ')

const STEPS = Object.keys(STEP_CELLS.down)
const EDGES = ['flex-start', 'center', 'flex-end']

export const signedCells = numberFrom(-LIMITS.cells, LIMITS.cells)

const space = rule(
  `a number from ${-LIMITS.cells} to ${LIMITS.cells} or a step (${STEPS.join(', ')})`,
  value => isWithin(value, -LIMITS.cells, LIMITS.cells) || STEPS.includes(value as string),
)

export const size = rule(
  `a number from 0 to ${LIMITS.cells} or a whole percentage up to "999%"`,
  value => isWithin(value, 0, LIMITS.cells) || (typeof value === 'string' && /^\d{1,3}%$/.test(value)),
  'Keep a computed size from going below 0 with Math.max, and round a percentage.',
)

/** For the two props whose unusable values are dropped, not refused. */
const scalar = rule('a string', value => ['string', 'number', 'boolean'].includes(typeof value))

const scope = all(filledString, atMost(LIMITS.hoverScope), text)
const BOX_PAINT = { borderColor: color, backgroundColor: color, borderDimColor: boolean }
const TEXT_PAINT = { color, backgroundColor: color, ...each(TEXT_STYLES, boolean) }

export const BOX_PROPS: Shape = {
  ...BOX_PAINT,
  ...each(SPACING, space),
  ...each(SIZES, size),
  ...each([...OFFSETS, 'flexGrow', 'flexShrink'], signedCells),
  key: scalar,
  borderStyle: scalar,
  position: oneOf('relative', 'absolute'),
  anchor: oneOf('above'),
  display: oneOf('flex', 'none'),
  flexDirection: oneOf('row', 'column', 'row-reverse', 'column-reverse'),
  flexWrap: oneOf('nowrap', 'wrap', 'wrap-reverse'),
  alignItems: oneOf(...EDGES, 'stretch'),
  alignSelf: oneOf(...EDGES, 'auto'),
  justifyContent: oneOf(...EDGES, 'space-between', 'space-around', 'space-evenly'),
  overflow: oneOf('visible', 'hidden'),
  overflowX: oneOf('visible', 'scroll'),
  overflowY: oneOf('scroll'),
  mono: boolean,
  blur: numberFrom(0, LIMITS.blur),
}

export const BOX_HOVER: Shape = {
  ...BOX_PAINT,
  ...each(OFFSETS, signedCells),
  scope,
  borderStyle: oneOf(...BORDER_STYLES),
  display: oneOf('flex'),
}

export const TEXT_PROPS: Shape = {
  ...TEXT_PAINT,
  size: oneOf('caption', 'footnote', 'body', 'heading', 'title'),
  weight: oneOf('regular', 'medium', 'semibold', 'bold'),
  mono: boolean,
  tabular: boolean,
  dir: oneOf('ltr', 'rtl'),
  wrap: oneOf('wrap', 'end', 'middle', 'truncate', 'truncate-start', 'truncate-middle', 'truncate-end', 'clip'),
  maxLines: wholeNumberFrom(1, LIMITS.maxLines),
}

export const TEXT_HOVER: Shape = { ...TEXT_PAINT, scope }
