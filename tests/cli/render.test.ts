import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { readTrees } from '../../app/render/read-trees.ts'
import { Problem } from '../../engine/protocol/problem.ts'
import { jsonLines, makeFolder, makeMod, modstage } from '../support/cli.ts'
import { countColour, readPng } from '../support/pictures.ts'
import { LIST_SOURCE, listMod, OPENED } from '../support/snapshot-mod.ts'

const NO_BROWSER = { env: { MODSTAGE_BROWSER: join('no', 'such', 'browser') } }
const text = (words, props) => ({ type: 'Text', props, children: [words] })
const HELLO = { id: 'hello', columns: 20, tree: text('Hello', { color: '#ff8800' }) }
const treeFile = (content, name = 'trees.json') => join(makeFolder({ [name]: content }), name)
const lines = (...records) => records.map(record => `${JSON.stringify(record)}\n`).join('')

describe('a story', () => {
  test('is the first written one, as text, by default', async () => {
    const { code, stdout } = await modstage(['render', listMod()], NO_BROWSER)
    expect(code).toBe(0)
    expect(stdout).toMatch(/^ Shopping\n item 0\n/)
  })

  test('gives lines, body and events for each step', async () => {
    const story = treeFile({ steps: [{ command: 'list' }, { wheel: 1, at: [2, 2] }] }, 'story.json')
    const records = jsonLines((await modstage(['render', listMod(), '--story', story, '--format', 'cells'])).stdout)
    expect(records.map(({ events }) => events.map(({ event }) => event))).toEqual([['ui.open'], ['ui.scroll']])
    expect(records[1].body).toEqual({ left: 89, top: 1, columns: 71, rows: 34 })
    expect(records[1].lines[0]).toEqual([{ text: ' item 0' }])
  })

  test('makes a terminal PNG with no browser, by the extension of --out', async () => {
    const out = join(makeFolder(), '그림 one.png')
    expect((await modstage(['render', listMod(), '--out', out], NO_BROWSER)).code).toBe(0)
    expect(countColour(readPng(out), '#d97757')).toBeGreaterThan(50)
  })

  test('makes an outline or a PNG on a graphical surface', async () => {
    const mod = listMod()
    expect((await modstage(['render', mod, '--surface', 'mobile'])).stdout).toContain('Text color="#d97757" "Shopping"')
    await modstage(['render', mod, '--surface', 'desktop', '--out', join(mod, 'pane.png')])
    await modstage(['render', mod, '--surface', 'desktop', '--window', '--out', join(mod, 'window.png')])
    expect(readPng(join(mod, 'window.png')).width).toBeGreaterThan(readPng(join(mod, 'pane.png')).width * 2)
  })

  test('that is refused exits 1 with the reason, the node and the line', async () => {
    const { code, stderr } = await modstage([
      'render',
      listMod([OPENED], LIST_SOURCE.replace('key="title"', 'width="1.5%"')),
    ])
    expect(code).toBe(1)
    expect(stderr).toMatch(
      /^sample: ui\.render \(Pane\) refused: .*; the engine drew its own\n {2}at Box > Box\[0\], .*register\.tsx:16/,
    )
  })

  test.each([
    ['a mistyped name', () => [listMod(), '--story', 'opend'], 2, 'Did you mean "opened"?'],
    ['a folder that is no mod', () => [makeFolder()], 2, '.claude-plugin/plugin.json'],
    [
      'a broken manifest',
      () => [makeMod('', { '.claude-plugin/plugin.json': '{\n"name": "a",\n}' })],
      1,
      'plugin.json:2',
    ],
    [
      'a chain of 200,000 operators',
      () => [makeMod(`export const register = ${'1+'.repeat(200_000)}1`)],
      1,
      'too deeply',
    ],
    ['20,000 nested templates', () => [makeMod(`export const register = ${'`${'.repeat(20_000)}`)], 1, 'too deeply'],
    ['a syntax error', () => [makeMod('export function register() {\n  const = 1\n}')], 1, 'register.tsx:2'],
  ])('%s is explained with no stack trace', async (_, args, exitCode, said) => {
    const { code, stderr } = await modstage(['render', ...args()])
    expect(stderr).toContain(said)
    expect(stderr).not.toMatch(/node:internal|dist[\\/]node/)
    expect(code).toBe(exitCode)
  })
})

describe('bare trees', () => {
  const drawn = { id: 'hello', lines: [[{ text: 'Hello', fg: '#ff8800' }]] }

  test('a refused one exits 1, and the rest are still drawn', async () => {
    const file = treeFile(lines({ id: 'bad', columns: 20, tree: text('\u001b[2J') }, HELLO), 'trees.jsonl')
    const { code, stdout, stderr } = await modstage(['render', file, '--format', 'cells'])
    expect(code).toBe(1)
    expect(jsonLines(stdout)).toEqual([{ id: 'bad', refused: expect.any(String) }, drawn])
    expect(stderr).toContain('bad: ui.render (Pane) refused: ')
    expect(stderr).not.toContain('\u001b')
  })

  test('text past the limit is cut, and the log says so', async () => {
    const file = treeFile({ ...HELLO, tree: text('x'.repeat(100_001)) })
    const { code, stderr } = await modstage(['render', file, '--debug'])
    expect(code).toBe(0)
    expect(stderr).toContain('100001 characters of text are drawn up to the first 100000')
  })

  test.each([
    ['trees.json', `\ufeff// mine\r\n[${JSON.stringify(HELLO)},\r\n]\r\n`],
    ['나무 two.jsonl', `\ufeff// mine\r\n\r\n${JSON.stringify(HELLO)}\r\n\r\n`],
  ])('%s with a BOM, CRLF and comments reads as a clean file does', async (name, content) => {
    expect(jsonLines((await modstage(['render', treeFile(content, name), '--format', 'cells'])).stdout)).toEqual([
      drawn,
    ])
  })

  test.each([
    [lines(HELLO, { ...HELLO, colums: 3 }), /trees\.jsonl:2\n {2}Did you mean "columns"/],
    [`${lines(HELLO)}{"id": \n`, /trees\.jsonl:2/],
    [lines({ ...HELLO, columns: 1e9 }), /whole number from 1 to 1000/],
  ])('a wrong line is named', async (content, said) => {
    const { code, stderr } = await modstage(['render', treeFile(content, 'trees.jsonl')])
    expect(stderr).toMatch(said)
    expect(code).not.toBe(0)
  })

  test.each(['terminal', 'vscode'])('several make a safely named %s picture each', async surface => {
    const folder = makeFolder()
    await modstage([
      'render',
      treeFile([HELLO, { ...HELLO, id: '../up' }]),
      '--surface',
      surface,
      '--out',
      join(folder, 'tree.png'),
    ])
    expect(readdirSync(folder).toSorted()).toEqual(['tree-hello.png', expect.stringMatching(/^tree-up_\w{8}\.png$/)])
    expect(readFileSync(join(folder, 'tree-hello.png')).toString('latin1', 1, 4)).toBe('PNG')
  })

  test('any damage to a file gives trees or a Problem', () => {
    const whole = lines(HELLO, { ...HELLO, theme: 'light', rows: 5 })
    const damage = fc.tuple(
      fc.nat(whole.length),
      fc.nat(8),
      fc.oneof(fc.string(), fc.json()),
      fc.constantFrom('t.json', 't.jsonl'),
    )
    const check = ([at, length, inserted, name]) => {
      try {
        for (const { columns } of readTrees(treeFile(whole.slice(0, at) + inserted + whole.slice(at + length), name))) {
          expect(Number.isInteger(columns)).toBe(true)
        }
      } catch (error) {
        expect(error).toBeInstanceOf(Problem)
      }
    }
    fc.assert(fc.property(damage, check), { seed: 4, numRuns: 300 })
  })
})
