import { type PropsWithChildren, type ReactNode, useId } from 'react'
import { plainText } from '../../../engine/protocol/limits.ts'
import { childrenOf } from '../../../engine/protocol/node-path.ts'
import type { ButtonNode, TreeNode } from '../../../engine/protocol/tree.ts'
import { Icon } from '../chrome/icon.tsx'
import { classNames } from '../class-names.ts'
import type { ElementProps } from '../scope.ts'
import { textStyle } from '../text-style.ts'

const isBlock = (node: TreeNode): boolean =>
  typeof node !== 'string' && (node.type !== 'Text' || childrenOf(node).some(isBlock))

const paints = (node: TreeNode): boolean => {
  if (typeof node === 'string' || node.type === 'Text') return plainText(node).trim() !== ''
  if (node.type !== 'Box') return true
  const { display, backgroundColor, borderStyle } = node.props ?? {}
  return display !== 'none' && (Boolean(backgroundColor ?? borderStyle) || childrenOf(node).some(paints))
}

export function Button({ node, path, scope, children }: PropsWithChildren<ElementProps<ButtonNode>>): ReactNode {
  const { label, hotkey, variant, plain, role, dimColor } = node.props
  const { profile, view, send, site } = scope
  const held = childrenOf(node)
  const isCard = held.some(isBlock)
  const drawsChildren = held.some(paints) && (!isCard || profile.draws.cards)
  const isDismiss = role === 'dismiss' && profile.draws.dismiss
  const isHovered = view.hover === path
  const hasRing = view.ring === path
  const isPrimary = variant === 'primary' && !plain
  const isDim = dimColor && !isHovered && !hasRing
  // The label names the control, and what it shows has to be in that name too, for someone who speaks it.
  const showsMore = drawsChildren && !isDismiss && plainText(node).trim() !== label.trim()
  const id = useId()
  const paint = { dimColor: isDim && !isPrimary, ...(scope.lit.has(path) && node.hover) }

  return (
    <button
      type="button"
      tabIndex={-1}
      data-path={path}
      data-control
      aria-label={label.trim() === '' ? node.props.key : label}
      id={id}
      aria-labelledby={showsMore ? `${id} ${id}-shown` : undefined}
      aria-keyshortcuts={hotkey}
      onClick={() => send({ type: 'press', site, path })}
      className={classNames(
        'el-button',
        isDismiss ? 'is-dismiss' : plain ? 'is-plain' : isPrimary && 'is-primary',
        isCard && drawsChildren && !isDismiss && 'is-card',
        isDim && !isPrimary && 'is-quiet',
        isHovered && 'is-hovered',
        hasRing && 'has-ring',
      )}
    >
      {isDismiss ? (
        <Icon name="close" />
      ) : (
        <>
          <span id={`${id}-shown`} className="el-label" style={textStyle(paint, scope)}>
            {drawsChildren ? children : label}
          </span>
          {hotkey !== undefined && profile.showsHotkeys && <kbd className="el-key" data-key={hotkey} />}
        </>
      )}
    </button>
  )
}
