import { deserialize, serialize } from 'node:v8'
import { expect, test } from 'vitest'
import { packDrawing, unpackDrawing } from '../../../engine/host/process/packed-drawing.ts'

const drawingWith = value => ({
  tree: { type: 'Client', props: { key: 'c', module: 'c.tsx', props: { value } } },
  sources: {},
  plugins: [],
  faults: [],
})

test.each([
  ['text', 'a\ud800', true],
  ['lists and null', [1.5, [null, { a: false }]], true],
  ['undefined', undefined, false],
  ['NaN', [NaN], false],
  ['Infinity', Infinity, false],
  ['-0', -0, false],
])('a tree with %s reaches the parent as it was', (_, value, isJson) => {
  const packed = packDrawing(drawingWith(value))
  expect(typeof packed.tree === 'string').toBe(isJson)
  expect(unpackDrawing(deserialize(serialize(packed)))).toStrictEqual(drawingWith(value))
})
