import type { BoxProps, Size, Space } from '../../../engine/protocol/tree.ts'

export const X = 0
export const Y = 1
export type Axis = typeof X | typeof Y
export const otherAxis = (axis: Axis): Axis => (axis === X ? Y : X)

/** A value for each axis. */
export type Pair<Value = number> = [x: Value, y: Value]
/** Left and right, or top and bottom. */
export type Sides<Value = number> = { start: Value; end: Value }
export type Align = NonNullable<BoxProps['alignItems']>
export type Justify = NonNullable<BoxProps['justifyContent']>

/** A Box's props in whole cells, with its shorthands spelt out. */
export type FlexStyle = {
  mainAxis: Axis
  isReversed: boolean
  wrap: NonNullable<BoxProps['flexWrap']>
  justify: Justify
  alignItems: Align
  alignSelf?: Align
  grow: number
  shrink: number
  isAbsolute: boolean
  size: Pair<Size | undefined>
  minSize: Pair<Size | undefined>
  gap: Pair
  margin: Pair<Sides>
  /** Padding and border together. */
  inset: Pair<Sides>
  border: number
  offset: Pair<Sides<number | undefined>>
}

/** A cell is about twice as tall as it is wide, so a step takes fewer rows than columns. */
const STEPS: Record<Exclude<Space, number>, Pair> = { xs: [1, 0], sm: [1, 0], md: [2, 1], lg: [3, 1], xl: [4, 2] }

const cells = (space: Space = 0, axis: Axis): number =>
  typeof space === 'number' ? Math.round(space) : STEPS[space][axis]
export const rounded = (value: number | undefined): number | undefined => value && Math.round(value)

/** A half goes right or down, whichever edge it counts from. */
const fromFarEdge = (offset: number | undefined): number | undefined => offset && 0 - Math.round(-offset)

type SpacingProps = Record<
  'all' | 'x' | 'y' | 'top' | 'right' | 'bottom' | 'left',
  keyof BoxProps & `${'margin' | 'padding'}${string}`
>

const spacingProps = (name: 'margin' | 'padding'): SpacingProps => ({
  all: name,
  x: `${name}X`,
  y: `${name}Y`,
  top: `${name}Top`,
  right: `${name}Right`,
  bottom: `${name}Bottom`,
  left: `${name}Left`,
})
const MARGIN = spacingProps('margin')
const PADDING = spacingProps('padding')

/** Shared by every Box that sets none, as most do. */
const NO_SPACING: Pair<Sides> = [
  { start: 0, end: 0 },
  { start: 0, end: 0 },
]
const NO_OFFSET: FlexStyle['offset'] = [
  { start: undefined, end: undefined },
  { start: undefined, end: undefined },
]

const NO_SIZE: Pair<Size | undefined> = [undefined, undefined]
const NO_GAP: Pair = [0, 0]

const sizePair = (x: Size | undefined, y: Size | undefined): Pair<Size | undefined> =>
  x === undefined && y === undefined ? NO_SIZE : [x, y]

function gapOf({ gap, columnGap = gap, rowGap = gap }: BoxProps): Pair {
  return (columnGap ?? rowGap) === undefined
    ? NO_GAP
    : [Math.max(cells(columnGap, X), 0), Math.max(cells(rowGap, Y), 0)]
}

function offsetOf({ left, right, top, bottom }: BoxProps): FlexStyle['offset'] {
  if ((left ?? right ?? top ?? bottom) === undefined) return NO_OFFSET
  return [
    { start: rounded(left), end: fromFarEdge(right) },
    { start: rounded(top), end: fromFarEdge(bottom) },
  ]
}

function spacing(props: BoxProps, names: SpacingProps, extra: number): Pair<Sides> {
  const x = props[names.x] ?? props[names.all]
  const y = props[names.y] ?? props[names.all]
  const left = cells(props[names.left] ?? x, X) + extra
  const right = cells(props[names.right] ?? x, X) + extra
  const top = cells(props[names.top] ?? y, Y) + extra
  const bottom = cells(props[names.bottom] ?? y, Y) + extra
  if (!left && !right && !top && !bottom) return NO_SPACING
  return [
    { start: left, end: right },
    { start: top, end: bottom },
  ]
}

export function flexStyle(props: BoxProps): FlexStyle {
  const direction = props.flexDirection ?? (props.isOwn ? 'column' : 'row')
  const border = props.borderStyle === undefined ? 0 : 1
  return {
    mainAxis: direction.startsWith('row') ? X : Y,
    isReversed: direction.endsWith('reverse'),
    wrap: props.flexWrap ?? 'nowrap',
    justify: props.justifyContent ?? 'flex-start',
    alignItems: props.alignItems ?? 'stretch',
    alignSelf: props.alignSelf === 'auto' ? undefined : props.alignSelf,
    grow: props.flexGrow ?? 0,
    shrink: props.flexShrink ?? 1,
    isAbsolute: props.position === 'absolute',
    size: sizePair(props.width, props.height),
    minSize: sizePair(props.minWidth, props.minHeight),
    gap: gapOf(props),
    margin: spacing(props, MARGIN, 0),
    inset: spacing(props, PADDING, border),
    border,
    offset: offsetOf(props),
  }
}

export const both = ({ start, end }: Sides): number => start + end

/** A size in cells, which a percentage may leave fractional. A percentage of a parent with no bound is no size. */
export function resolveSize(size: Size | undefined, parentSize: number): number | undefined {
  if (typeof size !== 'string') return rounded(size)
  return parentSize === Infinity ? undefined : (Number.parseFloat(size) * parentSize) / 100
}
