import { childrenOf } from './node-path.ts'
import type { ImageSource, ProgressNode, TreeNode } from './tree.ts'

/** What Claude Code allows in one tree. Lengths count UTF-16 units. */
export const LIMITS = {
  /** Strings count as nodes, and as a level. */
  nodes: 20_000,
  depth: 32,
  /** Text past this is cut; the tree is not refused. */
  text: 100_000,
  /** For each Svg. */
  svgSource: 131_072,
  svgSide: 4096,
  /** Decoded, for one Image and for all of them together. */
  imageBytes: 2_097_152,
  imageCells: 255,
  imageSide: 4096,
  rgbaSide: 2048,
  imagePathBytes: 3072,
  rasterColumns: 512,
  rasterRows: 256,
  rasterCells: 262_144,
  /** Sizes, spacing, offsets and flex factors. */
  cells: 10_000,
  maxLines: 10_000,
  startLine: 1_000_000_000,
  /** Keys and other names. */
  name: 10_000,
  href: 2048,
  pressableLinks: 256,
  selectOptions: 64,
  hoverScope: 64,
  blur: 4,
  blurredBoxes: 4,
  /** A Client's props, and the tree that its module draws, once serialised. */
  clientData: 100_000,
} as const

/** How much of each limit a tree takes up. `svgSource` is its longest Svg. */
export type LimitUse = Record<'nodes' | 'depth' | 'text' | 'svgSource' | 'imageBytes' | 'rasterCells', number>

export const base64Bytes = (text: string): number =>
  Math.floor(text.length / 4) * 3 - (text.endsWith('==') ? 2 : text.endsWith('=') ? 1 : 0)

export const imageBytes = (source: ImageSource): number =>
  'png' in source ? base64Bytes(source.png) : 'rgba' in source ? base64Bytes(source.rgba) : 0

const sum = (lengths: readonly number[]): number => lengths.reduce((total, length) => total + length, 0)

/** The length of data as JSON, as Claude Code estimates it: escapes are free, and every constant takes 5. */
export function serialisedLength(value: unknown): number {
  if (typeof value === 'string') return value.length + 2
  if (typeof value === 'number') return String(value).length
  if (typeof value !== 'object' || value === null) return 5
  if (Array.isArray(value)) return 2 + sum(value.map(item => serialisedLength(item) + 1))
  return 2 + sum(Object.entries(value).map(([key, item]) => key.length + 4 + serialisedLength(item)))
}

/** From 0 to 1, or `undefined` for a task with no known end. */
export function progressFraction({ value, max = 1 }: ProgressNode['props']): number | undefined {
  const isKnown = value !== undefined && Number.isFinite(value) && Number.isFinite(max) && max > 0
  return isKnown ? Math.min(1, Math.max(0, value / max)) : undefined
}

/** A task that has begun never reads 0%, and one that is not done never reads 100%. */
export const progressPercent = (fraction: number): `${number}%` =>
  `${Number.isInteger(fraction) ? fraction * 100 : Math.min(99, Math.max(1, Math.round(fraction * 100)))}%`

/** What a Progress says after its label. */
export function progressFigure(props: ProgressNode['props']): string {
  const fraction = progressFraction(props)
  return props.valueText ?? (fraction === undefined ? 'Running…' : progressPercent(fraction))
}

/** The strings in a node, joined. */
export const plainText = (node: TreeNode): string =>
  typeof node === 'string' ? node : childrenOf(node).map(plainText).join('')

/** A Button that holds any block is a card, which stacks its children. */
export const isCard = (children: readonly TreeNode[]): boolean =>
  children.some(child => typeof child !== 'string' && child.type !== 'Text')
