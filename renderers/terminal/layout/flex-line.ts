import type { FlexNode } from './flex-node.ts'
import type { Align, Justify } from './flex-style.ts'

/** A child in the flow. Sizes are of its border box, and margins are both sides together. */
export type FlexItem = {
  node: FlexNode
  basis: number
  min: number
  mainMargin: number
  crossMargin: number
  main: number
  cross: number
}

const sum = (items: readonly FlexItem[], value: (item: FlexItem) => number): number =>
  items.reduce((total, item) => total + value(item), 0)

export function lineLength(line: readonly FlexItem[], gap: number): number {
  let length = gap * Math.max(line.length - 1, 0)
  for (const item of line) length += item.main + item.mainMargin
  return length
}

export function breakLines(items: readonly FlexItem[], length: number, gap: number): FlexItem[][] {
  let line: FlexItem[] = []
  const lines = [line]
  let used = -gap
  for (const item of items) {
    const needed = gap + item.main + item.mainMargin
    if (line.length > 0 && used + needed > length) {
      lines.push((line = []))
      used = -gap
    }
    line.push(item)
    used += needed
  }
  return lines
}

/** Hands out the free space, which is negative when the items must shrink, as CSS does. */
function shareOut(line: readonly FlexItem[], length: number, gap: number, free: number): void {
  const isGrowing = free > 0
  const factor = ({ node }: FlexItem): number => (isGrowing ? node.style.grow : node.style.shrink)
  const weight = (item: FlexItem): number => (isGrowing ? factor(item) : factor(item) * item.basis)

  let flexible = line.filter(item => factor(item) > 0 && (isGrowing || item.basis >= item.min))
  while (flexible.length > 0) {
    for (const item of flexible) item.main = item.basis
    const left = length - lineLength(line, gap)
    // Factors that add up to less than 1 take only that part of the space.
    const factors = sum(flexible, factor)
    const shared = factors < 1 && Math.abs(free * factors) < Math.abs(left) ? free * factors : left
    const weights = sum(flexible, weight)
    if (weights > 0) for (const item of flexible) item.main += (shared * weight(item)) / weights

    const unclamped = flexible.filter(item => item.main >= Math.max(item.min, 0))
    if (unclamped.length === flexible.length) break
    for (const item of flexible) item.main = Math.max(item.main, item.min, 0)
    flexible = unclamped
  }
}

const grows = ({ node }: FlexItem): boolean => node.style.grow > 0
const pastBasis = ({ main, basis }: FlexItem): number => main - basis

/** Grows or shrinks the items to fill `length`, then moves the edges between them to whole cells. */
export function flexLine(line: readonly FlexItem[], length: number, gap: number): void {
  // Unlike in CSS, a minimum size has no say in whether the line grows or shrinks.
  const free = length - lineLength(line, gap) + sum(line, pastBasis)
  if (free < 0 || (free > 0 && line.some(grows))) shareOut(line, length, gap, free)

  let edge = 0
  for (const item of line) {
    const start = Math.round(edge)
    edge += item.main
    item.main = Math.round(edge) - start
  }
}

/** The space before the first item, and between items, as shares of what is free. */
export const JUSTIFY_SHARES: Record<Justify, (count: number) => { before: number; between: number }> = {
  'flex-start': () => ({ before: 0, between: 0 }),
  center: () => ({ before: 1 / 2, between: 0 }),
  'flex-end': () => ({ before: 1, between: 0 }),
  'space-between': count => ({ before: 0, between: count > 1 ? 1 / (count - 1) : 0 }),
  'space-around': count => ({ before: 1 / (2 * count), between: 1 / count }),
  'space-evenly': count => ({ before: 1 / (count + 1), between: 1 / (count + 1) }),
}

export const ALIGN_SHARES: Record<Align, number> = { 'flex-start': 0, stretch: 0, center: 1 / 2, 'flex-end': 1 }
