import { expect, test } from 'vitest'
import { keptWith } from '../../../engine/protocol/kept-with.ts'

test.each([
  ['a tree', () => ({ type: 'Box' })],
  ['a frozen tree', () => Object.freeze({ type: 'Box' })],
])('%s keeps one value for each keeper, and its copies take none along', (_, makeTree) => {
  const [first, second] = [keptWith(() => []), keptWith(() => [])]
  const tree = makeTree()
  expect(first(tree)).toBe(first(tree))
  expect(second(tree)).not.toBe(first(tree))
  expect(first({ ...tree })).not.toBe(first(tree))
  expect(first(structuredClone(tree))).not.toBe(first(tree))
  expect(tree).toStrictEqual({ type: 'Box' })
})
