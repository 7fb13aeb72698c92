import { expect, test } from 'vitest'
import { abridge } from '../../../engine/protocol/abridge.ts'

const items = Array.from({ length: 5000 }, (_, id) => ({ id }))

test('a long list keeps its first items whole, and counts the rest', () => {
  expect(abridge(items, 6)).toEqual([{ id: 0 }, { id: 1 }, { id: 2 }, '4997 more'])
})

test('a large field hides none after it', () => {
  expect(abridge({ items, view: { page: 2 }, name: 'last' })).toMatchObject({ view: { page: 2 }, name: 'last' })
})

test('a value that holds itself ends', () => {
  const list = []
  list.push(list, { list })
  expect(JSON.stringify(abridge(list)).length).toBeLessThan(2000)
})
