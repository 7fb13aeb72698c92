// The cells themselves are held to recordings, in tests/conformance.
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parseDiff } from '../../../engine/protocol/parse-diff.ts'
import { codeLines } from '../../../renderers/terminal/code/code-lines.ts'
import { markdownLines, markdownLinkAt } from '../../../renderers/terminal/markdown/markdown-lines.ts'
import { lineText } from '../../../renderers/terminal/output/text.ts'
import { lineWidth } from '../../../renderers/terminal/text/lines.ts'

const look = { theme: 'dark', isFilled: true, terminalColumns: 200 }
const textOf = (...units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 40 })
const seeded = { seed: 4, numRuns: 300 }

test('Code fits its width and loses no character', () => {
  const source = textOf('const ', '"', '`${', '}', '/*', '\n', '\t', '漢', '🚀', 'a', '<b>')
  const language = fc.constantFrom(undefined, 'ts', 'html', 'python', '__proto__', 'constructor')
  const fits = (text, name, columns) => {
    const lines = codeLines({ source: text, language: name }, columns, look)
    expect(lines.map(lineText).join('').replace(/\s/g, '')).toBe(text.replace(/\s/g, ''))
    expect(lines.filter(line => lineWidth(line) > columns)).toEqual([])
  }
  fc.assert(fc.property(source, language, fc.integer({ min: 2, max: 30 }), fits), seeded)
})

test('a diff is read back line for line, and its changed rows fill the width', () => {
  const line = fc.tuple(fc.constantFrom(' ', '+', '-'), textOf('a', 'b ', '漢', '-', '@@'))
  const readsBack = lines => {
    const count = other => lines.filter(([marker]) => marker !== other).length
    const source = [`@@ -8,${count('+')} +98,${count('-')} @@`, ...lines.map(parts => parts.join(''))].join('\n')
    expect(parseDiff(source)[0].map(({ marker, text }) => [marker, text])).toEqual(lines)
    const changed = codeLines({ source, format: 'diff' }, 20, look).filter(row => row[0].bg)
    expect(changed.map(lineWidth)).toEqual(changed.map(() => 20))
  }
  fc.assert(fc.property(fc.array(line, { minLength: 1, maxLength: 8 }), readsBack), seeded)
})

test('any Markdown fits its width', () => {
  const text = textOf(
    '\n',
    '\n\n',
    '- ',
    '1. ',
    '> ',
    '# ',
    '```',
    'js',
    '`',
    '*',
    '|',
    '\n|-|\n',
    '[a](b)',
    'word ',
    '漢',
    '\t',
    '<p>',
  )
  const fits = value => markdownLines({ text: value }, 70, look).every(line => lineWidth(line) <= 70)
  fc.assert(fc.property(text, fits), seeded)
})

test.each([
  ['quotes', `${'>'.repeat(50_000)} end`],
  ['lists', `${'- '.repeat(20_000)}end`],
  ['quotes, short of the parser’s limit', `${'>'.repeat(1500)} end`],
  ['emphases', `${'*a '.repeat(1000)}end${' a*'.repeat(1000)}`],
  ['unclosed links', `${'[a]('.repeat(20_000)}end`],
])('thousands of %s are still drawn', (_, text) => {
  expect(markdownLines({ text }, 80, look).map(lineText).join('')).toContain('end')
})

test('a link is found in each of its cells, on every row that it wraps to', () => {
  const props = { text: '漢 [two words](https://a.b) after' }
  const at = (column, row) => markdownLinkAt(props, 8, { ...look, hyperlinks: true }, { column, row })
  expect([at(2, 0), at(3, 0), at(4, 1), at(0, 2), at(0, 9)]).toEqual([
    undefined,
    'https://a.b',
    'https://a.b',
    undefined,
    undefined,
  ])
})
