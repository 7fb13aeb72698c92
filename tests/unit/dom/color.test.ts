import fc from 'fast-check'
import { expect, test } from 'vitest'
import { resolveColor, siteBackground, textColor } from '../../../renderers/dom/color.ts'

const DESKTOP = { surface: 'desktop', theme: 'dark' }

test.each([
  ['claude', '#c6613f'],
  ['green', '#46a758'],
  ['#abc', '#aabbcc'],
  ['#11223380', '#11223380'],
  ['rgb(1, 2, 3)', '#010203'],
  ['rgba(1,2,3,0.5)', '#01020380'],
  ['hsl(120, 100%, 50%)', '#00ff00'],
  ['ansi256(208)', undefined],
  ['orange', undefined],
  ['sucess', undefined],
  ['__proto__', undefined],
])('desktop draws %s as %s', (color, drawn) => {
  expect(resolveColor(color, DESKTOP)).toBe(drawn)
})

test('a dim colour keeps 60% of itself, and plain dim text is `inactive`', () => {
  expect(textColor({ color: '#ff0000', dimColor: true }, DESKTOP)).toBe('#ff000099')
  expect(textColor({ dimColor: true }, { ...DESKTOP, theme: 'light' })).toBe('#52514e')
})

test("a pane's own background stands unless it is dropped", () => {
  const backgrounds = ['#123456', 'orange', 'transparent'].map(backgroundColor =>
    siteBackground({ region: 'pane', backgroundColor }, DESKTOP),
  )
  expect(backgrounds).toEqual(['#123456', '#1a1a19', '#151515'])
})

test('whatever a mod writes, only hex reaches a style', () => {
  const piece = fc.constantFrom(
    '#',
    'rgb(',
    'hsl(',
    'url(',
    'var(--a',
    ')',
    ',',
    ';',
    '%',
    ' ',
    '1',
    '255',
    '.5',
    '-',
    'fff',
    'red',
    'e9',
  )
  const color = fc.oneof(
    fc.string(),
    fc.array(piece).map(pieces => pieces.join('')),
  )
  const look = fc.record({
    surface: fc.constantFrom('desktop', 'vscode', 'mobile'),
    theme: fc.constantFrom('dark', 'light'),
  })
  fc.assert(
    fc.property(
      color,
      look,
      (written, on) => expect(resolveColor(written, on) ?? '#000000').toMatch(/^#[\da-f]{6}([\da-f]{2})?$/) && true,
    ),
    { seed: 5, numRuns: 2000 },
  )
})
