import { childPath, childrenOf, type NodePath } from '../../../engine/protocol/node-path.ts'
import type { ButtonNode, TextProps, TreeNode } from '../../../engine/protocol/tree.ts'
import type { Glyph } from '../text/glyphs.ts'
import { themeColor } from '../theme.ts'
import { Block, type BuildContext, group, type Pen } from './block.ts'
import { flexStyle } from './flex-style.ts'
import { type Attention, isUnderPointer } from './attention.ts'
import { childSpans, textStyle, withHover } from './inline-spans.ts'
import { styledSpan, textBlock } from './text-block.ts'

type BuildChild = (node: TreeNode, path: NodePath, context: BuildContext) => Block | undefined

const HUGGING = { flexShrink: 0, alignSelf: 'flex-start' } as const

const isActive = (path: NodePath, attention: Attention): boolean =>
  attention.ring === path || isUnderPointer(path, attention)

const isInline = (node: TreeNode): boolean => typeof node === 'string' || node.type === 'Text' || node.type === 'Link'

/** A card in which nothing paints is drawn as its label. */
function paints(node: TreeNode): boolean {
  if (typeof node === 'string') return node.trim() !== ''
  if (node.type === 'Text') return node.props?.backgroundColor !== undefined || childrenOf(node).some(paints)
  if (node.type !== 'Box') return true
  const { display, borderStyle, backgroundColor } = node.props ?? {}
  return display !== 'none' && ((borderStyle ?? backgroundColor) !== undefined || childrenOf(node).some(paints))
}

/** Under the ring or the pointer a label loses `dimColor`, and takes `active`. */
function labelPen(node: ButtonNode, path: NodePath, context: BuildContext, rest: TextProps, active: TextProps): Pen {
  return {
    style: attention => {
      const own = isActive(path, attention) ? { ...rest, ...active } : { ...rest, dimColor: node.props.dimColor }
      return textStyle({}, attention.lit.has(path) ? withHover(own, node.hover) : own, context.theme)
    },
  }
}

function labelBlock(
  node: ButtonNode,
  children: readonly TreeNode[] | undefined,
  path: NodePath,
  context: BuildContext,
): Block {
  const { label, plain, hotkey, variant } = node.props
  const rest = plain ? {} : { bold: true, color: variant === 'primary' ? 'suggestion' : undefined }
  const pen = labelPen(node, path, context, rest, { inverse: true })
  const spans = childSpans(children ?? [label], path, pen, context)
  if (!plain) return textBlock([{ text: '[ ', style: pen }, ...spans, { text: ' ]', style: pen }])
  if (hotkey === undefined) return textBlock(spans)
  const keyPen: Pen = { style: attention => ({ ...pen.style(attention), fg: themeColor('suggestion', context.theme) }) }
  return textBlock([{ text: hotkey, style: keyPen }, { text: ': ', style: pen }, ...spans])
}

function cardBlock(node: ButtonNode, path: NodePath, context: BuildContext, build: BuildChild): Block {
  const { plain, hotkey, variant } = node.props
  const accent = { fg: themeColor('suggestion', context.theme) }
  const pen = labelPen(node, path, context, {}, {})
  const rows = childrenOf(node).flatMap((child, index) =>
    typeof child === 'string'
      ? textBlock([{ text: child, style: pen }])
      : (build(child, childPath(path, index), context) ?? []),
  )
  const key = plain && hotkey !== undefined ? [styledSpan(hotkey, accent), styledSpan(': ')] : []
  const bar = (attention: Attention): Glyph | undefined => {
    if (isActive(path, attention)) return { text: '┃', width: 1, style: accent }
    return variant === 'primary' && !plain ? { text: '│', width: 1, style: accent } : undefined
  }
  return new Block(flexStyle({ ...HUGGING, paddingLeft: 1, minHeight: 1 }), { kind: 'card', bar }, [
    group({ flexShrink: 0 }, [textBlock(key)]),
    group({ flexDirection: 'column' }, rows),
  ])
}

export function buttonBlock(node: ButtonNode, path: NodePath, context: BuildContext, build: BuildChild): Block {
  const isCard = !childrenOf(node).every(isInline)
  if (isCard && childrenOf(node).some(paints)) return cardBlock(node, path, context, build)
  return group(HUGGING, [labelBlock(node, isCard ? undefined : node.children, path, context)])
}
