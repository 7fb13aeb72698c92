import { isCard, plainText, progressFigure, progressFraction } from '../protocol/limits.ts'
import { childrenOf } from '../protocol/node-path.ts'
import { STEP_CELLS } from '../protocol/step-cells.ts'
import type { BoxNode, CodeNode, Space, TreeNode } from '../protocol/tree.ts'
import { estimateWidth } from './glyph-width.ts'
import { BORDER_STYLES } from '../catalog/style-props.ts'
import { parseDiff } from '../protocol/parse-diff.ts'

const COLUMNS = 40
const DIFF_GUTTER = 4
/** How many times each spacing prop counts. They add up, even where one would override another. */
const SPACING_WEIGHTS = { '': 2, Y: 2, Top: 1, Bottom: 1 } as const

const sum = (counts: number[]): number => counts.reduce((total, count) => total + count, 0)
const spaceRows = (space: Space = 0): number => (typeof space === 'string' ? STEP_CELLS.down[space] : Math.abs(space))
const breaks = (text: string): number => text.match(/\r\n?|\n/g)?.length ?? 0

/** The rows that a string adds to the one that it starts on. */
const extraRows = (text = '', columns = COLUMNS): number => breaks(text) + Math.floor(estimateWidth(text) / columns)

function inlineRows(node: TreeNode): number {
  if (typeof node === 'string') return extraRows(node)
  const own =
    node.type === 'Link'
      ? extraRows(
          node.props.label && !node.children?.length ? `${node.props.label} ${node.props.href}` : node.props.href,
        )
      : 0
  return own + sum(childrenOf(node).map(inlineRows))
}

function boxRows({ props = {}, children = [] }: BoxNode): number {
  const spacing = Object.entries(SPACING_WEIGHTS).map(([side, weight]) => {
    const name = side as keyof typeof SPACING_WEIGHTS
    return weight * (spaceRows(props[`margin${name}`]) + spaceRows(props[`padding${name}`]))
  })
  const border = BORDER_STYLES.includes(props.borderStyle as string) ? 2 : 0
  const gaps = (spaceRows(props.gap) + spaceRows(props.rowGap)) * children.length
  return border + sum(spacing) + gaps + sum(children.map(dialogRows))
}

function codeRows({ props: { source, wrap, startLine, format } }: CodeNode): number {
  const lines = source.split('\n').length
  if (wrap === 'truncate-end') return lines
  const numbers = startLine === undefined ? 0 : String(startLine + lines - 1).length + 2
  return 1 + extraRows(source, COLUMNS - (format === 'diff' && parseDiff(source) ? DIFF_GUTTER : numbers))
}

/** The rows that Claude Code reckons a tree takes above a question. It lays nothing out: a row Box adds up too. */
export function dialogRows(node: TreeNode): number {
  if (typeof node === 'string') return 1 + extraRows(node)
  switch (node.type) {
    case 'Box':
      return boxRows(node)
    case 'Text':
    case 'Link':
      return 1 + inlineRows(node)
    case 'Button':
      if (!node.children?.length) return 1 + extraRows(node.props.label)
      if (!isCard(node.children)) return 1 + extraRows(plainText(node))
      return Math.max(1 + extraRows(node.props.label), sum(node.children.map(dialogRows)))
    case 'Input':
      return (node.props.rows ?? 1) + extraRows(node.props.label)
    case 'Code':
      return codeRows(node)
    case 'Markdown':
      return 1 + extraRows(node.props.text)
    case 'Progress': {
      const bar = progressFraction(node.props) === undefined ? 0 : 1
      return 1 + extraRows(`${node.props.label} ${progressFigure(node.props)}`) + bar
    }
    case 'Image':
      return Math.max(node.props.rows, 1 + extraRows(node.props.alt))
    case 'Svg':
      return 1 + extraRows(node.props.alt)
    case 'Raster':
      return node.props.rows
    case 'Shader':
    case 'engine':
      return 0
    default:
      return 1
  }
}
