import fc from 'fast-check'
import { expect, test } from 'vitest'
import { pack, unpack } from '../../../app/wire/packed.ts'

const sent = data => unpack(JSON.parse(JSON.stringify(pack(data))))

test('any JSON comes back as it was', () => {
  const property = fc.property(fc.json(), text => {
    expect(JSON.stringify(sent(JSON.parse(text)))).toBe(JSON.stringify(JSON.parse(text)))
  })
  fc.assert(property, { seed: 23 })
})

test('equal values are stored once, and come back as one object', () => {
  const data = [{ tree: { text: 'a' } }, { tree: { text: 'a' }, gone: undefined }]
  expect(pack(data)).toEqual(['a', { text: 0 }, { tree: 1 }, [2, 2]])
  const [first, second] = sent(data)
  expect(first).toBe(second)
})
