import type { CSSProperties } from 'react'
import { STEP_CELLS } from '../../engine/protocol/step-cells.ts'
import type { BoxProps, Size, Space } from '../../engine/protocol/tree.ts'
import { dimmed, ownColor, resolveColor, textColor } from './color.ts'
import type { Scope } from './scope.ts'

type Axis = 'across' | 'down'

const UNITS = { across: 'ch', down: 'lh' } as const
const SIDES = [
  ['marginTop', 'marginY', 'paddingTop', 'paddingY', 'down'],
  ['marginRight', 'marginX', 'paddingRight', 'paddingX', 'across'],
  ['marginBottom', 'marginY', 'paddingBottom', 'paddingY', 'down'],
  ['marginLeft', 'marginX', 'paddingLeft', 'paddingX', 'across'],
] as const
const BORDER_LINES: Record<string, string | undefined> = {
  bold: '2px solid',
  double: '3px double',
  dashed: '1px dashed',
}

export function length(size: Size | undefined, axis: Axis): string | undefined {
  if (typeof size === 'number') return `${size}${UNITS[axis]}`
  return size !== undefined && /^[\d.]+%$/.test(size) ? size : undefined
}

export function spacing(
  space: Space | undefined,
  axis: Axis,
  scale: 'padding' | 'gap',
  scope: Scope,
): string | undefined {
  if (space === undefined) return undefined
  if (typeof space === 'number')
    return length(axis === 'down' && !scope.isMono ? space * scope.verticalUnit : space, axis)
  const { steps } = scope.profile
  return steps === 'cells' || scope.isMono ? length(STEP_CELLS[axis][space], axis) : `${steps[scale][space]}px`
}

function edges(props: BoxProps, scope: Scope): CSSProperties {
  const style: CSSProperties = {}
  const [insetDown, insetAcross] = scope.profile.border.inset
  for (const [marginSide, marginPair, paddingSide, paddingPair, axis] of SIDES) {
    const margin = props[marginSide] ?? props[marginPair] ?? props.margin
    const padding = props[paddingSide] ?? props[paddingPair] ?? props.padding
    const inset = props.borderStyle ? (axis === 'down' ? insetDown : insetAcross) : undefined
    style[marginSide] = spacing(margin, axis, 'gap', scope)
    style[paddingSide] = spacing(padding, axis, 'padding', scope) ?? inset
  }
  return style
}

function border({ borderStyle, borderColor, borderDimColor }: BoxProps, scope: Scope): CSSProperties {
  if (!borderStyle) return {}
  const { profile } = scope
  const fallback = borderColor === undefined ? ownColor('line', scope) : textColor({}, scope)
  const color = resolveColor(borderColor, scope) ?? fallback
  return {
    border: `${BORDER_LINES[borderStyle] ?? '1px solid'} ${borderDimColor ? dimmed(color) : color}`,
    borderRadius: borderStyle === 'round' ? profile.border.roundRadius : profile.border.radius,
  }
}

function offsets({ position, anchor, top, right, bottom, left }: BoxProps): CSSProperties {
  return {
    position,
    top: length(top, 'down'),
    right: length(right, 'across'),
    bottom: anchor ? `calc(var(--anchor-lift, 0px) + ${bottom ?? 0}lh)` : length(bottom, 'down'),
    left: length(left, 'across'),
  }
}

/** React goes through every key of a style at each drawing, and most of a Box's are unset. */
function onlySet(...parts: CSSProperties[]): CSSProperties {
  const style: Record<string, unknown> = {}
  for (const part of parts as Record<string, unknown>[]) {
    for (const name in part) if (part[name] !== undefined) style[name] = part[name]
  }
  return style
}

/** `scope` is the Box's own: it counts the Box's `mono`. */
export function boxStyle(props: BoxProps, scope: Scope): CSSProperties {
  const own: CSSProperties = {
    display: props.display === 'none' ? 'none' : undefined,
    flexDirection: props.flexDirection,
    flexWrap: props.flexWrap,
    flexGrow: props.flexGrow,
    flexShrink: props.flexShrink,
    justifyContent: props.justifyContent,
    alignItems: props.alignItems,
    alignSelf: props.alignSelf,
    columnGap: spacing(props.columnGap ?? props.gap, 'across', 'gap', scope),
    rowGap: spacing(props.rowGap ?? props.gap, 'down', 'gap', scope),
    width: length(props.width, 'across'),
    height: length(props.height, 'down'),
    minWidth: length(props.minWidth, 'across'),
    minHeight: length(props.minHeight, 'down'),
    backgroundColor: resolveColor(props.backgroundColor, scope),
    filter: props.blur && scope.profile.draws.blur ? `blur(${props.blur}ch)` : undefined,
  }
  return onlySet(own, offsets(props), edges(props, scope), border(props, scope))
}
