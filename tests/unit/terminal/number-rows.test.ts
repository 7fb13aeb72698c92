import { expect, test } from 'vitest'
import { createRowNumbering } from '../../../renderers/terminal/view/number-rows.ts'

const lines = texts => texts.map(text => [{ text }])
const list = first => Array.from({ length: 8 }, (_, index) => `row ${first + index}`)

test('a row keeps its number as it scrolls, under a heading that stays', () => {
  const number = createRowNumbering()
  expect([0, 3, 4, 1].map(first => number(lines(['heading', ...list(first)])))).toEqual([0, 3, 4, 1])
})

test('new rows and repeated rows move nothing', () => {
  const number = createRowNumbering()
  const drawings = [list(0), list(50), ['a', '', '', ''], ['', '', '', 'b']]
  expect(drawings.map(texts => number(lines(texts)))).toEqual([0, 0, 0, 0])
})
