import { childPath, childrenOf, isWithin, type NodePath } from '../../../engine/protocol/node-path.ts'
import type {
  BoxNode,
  BoxProps,
  ImageNode,
  ProgressNode,
  TextNode,
  TextProps,
  Tree,
  TreeNode,
} from '../../../engine/protocol/tree.ts'
import { codeLines } from '../code/code-lines.ts'
import { markdownLines } from '../markdown/markdown-lines.ts'
import { litBoxProps } from './attention.ts'
import { Block, type BuildContext, group, PLAIN_PEN } from './block.ts'
import { buttonBlock } from './button-block.ts'
import { both, flexStyle, X } from './flex-style.ts'

import { inlineSpans, textStyle } from './inline-spans.ts'
import { inputBlock } from './input-block.ts'
import { linesBlock, refittingBlock } from './lines-block.ts'
import { rasterBlock } from './raster-block.ts'
import { aroundScrollBox, scrollFrame } from './scroll-block.ts'
import { selectBlock } from './select-block.ts'
import { type Span, styledSpan, type TextFlow, textBlock } from './text-block.ts'

const COLUMN: BoxProps = { flexDirection: 'column' }

const isBuilt = (block: Block | undefined): block is Block => block !== undefined

function childBlocks(node: Tree, path: NodePath, context: BuildContext): Block[] {
  const built = childrenOf(node).map((child, index) => buildBlock(child, childPath(path, index), context))
  return built.every(isBuilt) ? built : built.filter(isBuilt)
}

function boxBlock(node: BoxNode, path: NodePath, outer: BuildContext): Block | undefined {
  const props = litBoxProps(node, path, outer.attention)
  if (props.display === 'none') return undefined
  const style = flexStyle(props)
  const isCutting = props.overflowX === 'scroll' || (outer.isCutting && props.width === undefined)
  const fieldColumns =
    typeof props.width === 'number'
      ? Math.min(Math.round(props.width) - both(style.inset[X]), outer.fieldColumns)
      : outer.fieldColumns
  const isSame = isCutting === outer.isCutting && fieldColumns === outer.fieldColumns
  const children = childBlocks(node, path, isSame ? outer : { ...outer, isCutting, fieldColumns })
  const box = new Block(style, { kind: 'box', node, path }, children)
  box.path = path
  return box
}

function textFlow({ props = {} }: Pick<TextNode, 'props'>, { isCutting }: BuildContext): TextFlow {
  if (!isCutting) return props
  return { wrap: props.wrap === undefined || props.wrap === 'wrap' ? 'truncate-end' : props.wrap }
}

function imageBlock({ props }: ImageNode, { device, theme }: BuildContext): Block {
  if (!device?.graphics) return textBlock([styledSpan(props.alt, textStyle({}, { dimColor: true }, theme))])
  const style = flexStyle({ width: props.columns, height: props.rows, flexShrink: 0 })
  return new Block(style, { kind: 'picture', source: props.source })
}

/** Only a Progress with no value gets here: the validator turns the others into Boxes and Text. The mark is still. */
function spinnerBlock({ props }: ProgressNode, { theme }: BuildContext): Block {
  const span = (text: string, style: TextProps): Span => styledSpan(text, textStyle({}, style, theme))
  return textBlock([
    span('* ', { color: props.color ?? 'text' }),
    span(props.label, { color: props.color }),
    span(props.valueText ? ` ${props.valueText}` : '', { dimColor: true }),
  ])
}

function elementBlock(node: Exclude<Tree, BoxNode>, path: NodePath, context: BuildContext): Block {
  switch (node.type) {
    case 'Text':
      return textBlock(inlineSpans(node, path, PLAIN_PEN, context), textFlow(node, context))
    case 'Link':
      return textBlock(inlineSpans(node, path, PLAIN_PEN, context), textFlow({}, context))
    case 'Button':
      return buttonBlock(node, path, context, buildBlock)
    case 'Input':
      return inputBlock(node, path, context)
    case 'Select':
      return selectBlock(node, path, context)
    case 'Code':
      return refittingBlock(
        columns => codeLines(node.props, columns, context),
        context.columns,
        node.props.format !== 'diff',
      )
    case 'Markdown':
      return group(COLUMN, [
        linesBlock(columns => markdownLines(node.props, columns, { ...context, ...context.device })),
      ])
    case 'Progress':
      return spinnerBlock(node, context)
    case 'Image':
      return imageBlock(node, context)
    case 'Raster':
      return rasterBlock(node)
    case 'Client': {
      const { width, height, flexGrow } = node.props
      const style = flexStyle({ ...COLUMN, width, height, flexGrow, flexShrink: 0 })
      return new Block(style, { kind: 'group', isClipping: true }, childBlocks(node, path, context))
    }
    case 'Svg':
    case 'Shader':
    case 'engine':
      return group(COLUMN, childBlocks(node, path, context))
  }
}

/** The blocks that draw a node, or undefined for one that is not displayed. */
export function buildBlock(node: TreeNode, path: NodePath, context: BuildContext): Block | undefined {
  if (typeof node === 'string') return textBlock([{ text: node, style: PLAIN_PEN }], textFlow({}, context))
  const built =
    node.type === 'Box' ? boxBlock(node, path, context) : Object.assign(elementBlock(node, path, context), { path })
  const { scroll } = context
  if (!scroll || !isWithin(scroll.path, path)) return built
  return path === scroll.path ? scrollFrame(built, path, scroll.hiddenRows) : built && aroundScrollBox(built)
}
