import fc from 'fast-check'
import { expect, test } from 'vitest'
import { editInput, inputHolding } from '../../../engine/sites/fields.ts'
import { characters, parseKey } from '../../../engine/sites/keys.ts'

const edit = (text, keys, isMultiline = false) =>
  keys.split(' ').reduce((state, key) => editInput(state, parseKey(key), isMultiline) ?? state, inputHolding(text))

test('backspace erases a whole emoji', () => {
  expect(edit('a👩‍👩‍👧', 'backspace')).toMatchObject({ text: 'a', cursor: 1 })
})

test('ctrl+w erases the word before the cursor, and is harmless on blanks', () => {
  expect(edit('one two  ', 'ctrl+w').text).toBe('one ')
  expect(edit('  ', 'ctrl+w')).toMatchObject({ text: '', cursor: 0 })
})

test('up keeps its column in a field of several lines, and is left over on the first', () => {
  expect(edit('first\nab', 'up', true).cursor).toBe(2)
  expect(editInput(edit('first\nab', 'up', true), parseKey('up'), true)).toBeUndefined()
})

test('a backslash and return make a new line only in a field of several', () => {
  expect(edit('a\\', 'return', true).text).toBe('a\n')
  expect(editInput(inputHolding('a\\'), parseKey('return'), false)).toBeUndefined()
})

test('no run of keys leaves the cursor outside the text or inside a character', () => {
  const keys = 'left right home end up down backspace delete ctrl+w ctrl+u ctrl+k meta+b meta+f ctrl+j space a 한 😀'
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...keys.split(' ')), { minLength: 1, maxLength: 40 }), pressed => {
      const { text, cursor } = edit('one 😀\ntwo', pressed.join(' '), true)
      expect(cursor).toBeGreaterThanOrEqual(0)
      expect(cursor).toBeLessThanOrEqual(text.length)
      expect([...characters(text.slice(0, cursor)), ...characters(text.slice(cursor))]).toEqual(characters(text))
    }),
    { seed: 1 },
  )
})

test.each([
  ['shift+tab', { key: 'tab', shift: true }],
  ['A', { key: 'A', shift: true }],
  ['+', { key: '+' }],
  ['ctrl++', { key: '+', ctrl: true }],
  ['enter', { key: 'return' }],
  ['pagedwn', undefined],
  ['constructor', undefined],
  ['', undefined],
])('reads the key name %j', (name, press) => {
  expect(parseKey(name)).toEqual(press)
})
