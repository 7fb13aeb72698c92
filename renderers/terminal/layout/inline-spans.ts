import { childPath, type NodePath } from '../../../engine/protocol/node-path.ts'
import type { Theme } from '../../../engine/protocol/surface.ts'
import type { LinkNode, TextHover, TextNode, TextProps, TreeNode } from '../../../engine/protocol/tree.ts'
import { resolveColor } from '../color.ts'
import type { RunStyle } from '../line.ts'
import { themeColor } from '../theme.ts'
import { isUnderPointer } from './attention.ts'
import type { BuildContext, Pen } from './block.ts'

import type { Span } from './text-block.ts'

const FLAGS = ['italic', 'underline', 'strikethrough', 'inverse'] as const

/** A Text's style inside `outer`. A `false` turns nothing off, and `dimColor` is a colour, which beats `color`. */
export function textStyle(outer: RunStyle, props: TextProps, theme: Theme): RunStyle {
  const style = { ...outer }
  const fg = props.dimColor ? themeColor('inactive', theme) : resolveColor(props.color, theme)
  const bg = resolveColor(props.backgroundColor, theme)
  if (fg) style.fg = fg
  if (bg) style.bg = bg
  if (props.weight ? props.weight.endsWith('bold') : props.bold) style.bold = true
  for (const flag of FLAGS) if (props[flag]) style[flag] = true
  return style
}

export const withHover = (props: TextProps, hover: TextHover = {}): TextProps => ({
  ...props,
  ...hover,
  weight: hover.bold === undefined ? props.weight : undefined,
})

function textPen(node: TextNode, path: NodePath, outer: Pen, { theme }: BuildContext): Pen {
  if (!node.props && !node.hover) return outer
  const props = node.props ?? {}
  return {
    paths: outer.paths,
    style: attention =>
      textStyle(outer.style(attention), attention.lit.has(path) ? withHover(props, node.hover) : props, theme),
  }
}

function linkSpans(node: LinkNode, path: NodePath, pen: Pen, context: BuildContext): Span[] {
  const { href, label } = node.props
  if (!node.children && label === undefined) return [{ text: href, style: pen }]
  const spans = node.children ? childSpans(node.children, path, pen, context) : [{ text: label ?? '', style: pen }]
  if (context.device?.hyperlinks) return spans
  const grey: Pen = { ...pen, style: attention => textStyle(pen.style(attention), { dimColor: true }, context.theme) }
  return [...spans, { text: ' ', style: pen }, { text: href, style: grey }]
}

export function inlineSpans(node: TextNode | LinkNode, path: NodePath, outer: Pen, context: BuildContext): Span[] {
  if (node.type === 'Text') return childSpans(node.children ?? [], path, textPen(node, path, outer, context), context)
  const style: Pen['style'] = attention => ({
    ...outer.style(attention),
    ...(isUnderPointer(path, attention) && { underline: true }),
  })
  return linkSpans(node, path, { ...outer, style }, context)
}

export function childSpans(children: readonly TreeNode[], path: NodePath, pen: Pen, context: BuildContext): Span[] {
  if (children.every(child => typeof child === 'string')) return children.map(text => ({ text, style: pen }))
  return children.flatMap((child, index) => {
    if (typeof child === 'string') return { text: child, style: pen }
    if (child.type !== 'Text' && child.type !== 'Link') return []
    const inner = childPath(path, index)
    return inlineSpans(child, inner, { ...pen, paths: [...(pen.paths ?? []), inner] }, context)
  })
}
