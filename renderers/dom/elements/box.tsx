import type { PropsWithChildren, ReactNode } from 'react'
import type { BoxNode, BoxProps } from '../../../engine/protocol/tree.ts'
import { boxStyle, spacing } from '../box-style.ts'
import { classNames } from '../class-names.ts'
import type { ElementProps, Scope } from '../scope.ts'

/** The scope of a Box's children. */
export function insideBox({ props = {} }: BoxNode, scope: Scope): Scope {
  const isMono = scope.isMono || props.mono
  const isSideways = props.overflowX === 'scroll' || scope.isSideways
  return { ...scope, isMono, isSideways, isArt: false }
}

function litProps({ props = {}, hover }: BoxNode): BoxProps {
  const { top, right, bottom, left, borderStyle, ...paint } = hover ?? {}
  const moves = Object.entries({ top, right, bottom, left }).filter(([, cells]) => cells !== undefined)
  return {
    ...props,
    ...paint,
    ...(props.position === 'absolute' && Object.fromEntries(moves)),
    borderStyle: props.borderStyle && (borderStyle ?? props.borderStyle),
  }
}

export function Box({ node, path, scope, children }: PropsWithChildren<ElementProps<BoxNode>>): ReactNode {
  const props = scope.lit.has(path) ? litProps(node) : (node.props ?? {})
  if (scope.isOneLine) {
    return (
      <span data-path={path} className="el-flat" hidden={props.display === 'none'}>
        {children}
      </span>
    )
  }

  const isMono = scope.isMono || props.mono
  const isRow = !props.flexDirection?.startsWith('column')
  const scrolls = props.overflowX === 'scroll'
  const isBareButtonRow = isRow && (props.columnGap ?? props.gap) === undefined
  const style = boxStyle(props, { ...scope, isMono })
  if (isBareButtonRow) Object.assign(style, { '--button-gap': spacing('xs', 'across', 'gap', scope) })
  return (
    <div
      data-path={path}
      data-anchor={props.anchor}
      style={style}
      tabIndex={scrolls ? 0 : undefined}
      className={classNames(
        'el-box',
        isRow ? 'is-row' : 'is-column',
        isRow && !props.alignItems && (scope.profile.centresRows ? 'centres' : 'stretches'),
        isBareButtonRow && 'parts-buttons',
        props.mono && 'is-mono',
        props.overflow === 'hidden' && 'clips',
        scrolls && 'scrolls-sideways',
      )}
    >
      {children}
    </div>
  )
}
