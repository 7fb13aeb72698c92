import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { jsonLines, modstage } from '../support/cli.ts'
import { countColour, readPng } from '../support/pictures.ts'
import { ADDED, todoMod } from '../support/todo-mod.ts'

const mod = todoMod([ADDED, { ...ADDED, name: 'phone', surfaces: ['mobile'] }])
const render = (...flags) => modstage(['render', mod, ...flags], { cwd: mod })
const steps = (...all) => all.flatMap(step => ['--step', JSON.stringify(step)])

test.each([
  ['steps alone start afresh', steps({ command: 'todo' }, [{ press: 'add' }, { press: 'add' }]), /2 items.*milk/s],
  ['steps follow a story', ['--story', 'added', ...steps({ input: 'title', text: 'tea' })], /bread\n milk\n tea/],
  ['a snapshot ends the story', ['--snapshot', 'opened'], /^ 1 items/],
  ['steps follow a snapshot', ['--snapshot', 'opened', ...steps({ advance: 1000 })], /^ 1 items, 2 ticks/],
  ['a world is merged', ['--set', '{"world":{"files":{"more.txt":"jam"}}}'], /bread\n jam\n milk/],
  ['the surface is one that the story has', ['--story', 'phone'], /^Box /],
])('%s', async (_, flags, drawn) => {
  expect(await render(...flags)).toMatchObject({ code: 0, stdout: expect.stringMatching(drawn) })
})

test('cells are the whole screen with --window, at the size asked for', async () => {
  const { stdout } = await render('--format', 'cells', '--window', '--columns', '120', '--rows', '20')
  const { lines, body } = jsonLines(stdout).at(-1)
  expect(body.left + body.columns).toBe(120)
  expect(lines).toHaveLength(20)
  expect(lines.flat().map(({ text }) => text)).toContainEqual(expect.stringContaining('❯'))
})

test('several surfaces stand under their names, with the controls and what did not fit', async () => {
  const long = 'a very long item that needs more than one line of a narrow pane'
  const flags = ['--surface', 'terminal,desktop,vscode', '--pane-columns', '30', '--explain']
  const { stdout } = await render('--story', 'added', ...steps({ input: 'title', text: long }), ...flags)
  expect(stdout).toMatch(/^── terminal \(recorded\)\n 3 items.*── desktop .*\nBox .*── vscode .*\nas on desktop\n/s)
  expect(stdout).toContain('controls:\n  {"press":"add"}  Button "Add"\n  {"input":"title","text":"…"}  Input holding')
  const [, terminal, desktop] = stdout.split(/^layout on /m)
  expect(terminal).toMatch(/^terminal:\n {2}Text "a footer that is far too long" is cut/)
  expect(desktop).toMatch(/Text "a very long item.*" wraps to [23] lines\n {2}Text "a footer.*" is cut/)
})

test('all the surfaces make one sheet', async () => {
  expect((await render('--surface', 'all', '--out', 'sheet.png')).code).toBe(0)
  const sheet = readPng(join(mod, 'sheet.png'))
  expect(sheet.width).toBeGreaterThan(1600)
  expect(countColour(sheet, '#d97757')).toBeGreaterThan(50)
})

test('a step that cannot be played shows how far it got, says what to run, and writes no file', async () => {
  const flags = steps({ command: 'todo' }, { press: 'ad' })
  const [text, picture] = await Promise.all([render(...flags), render(...flags, '--out', 'missed.png')])
  expect(text).toMatchObject({ code: 1, stdout: expect.stringContaining('0 items') })
  expect(text.stderr).toMatch(/Step 2 .*Did you mean "add"\?.*--explain/s)
  expect([picture.code, existsSync(join(mod, 'missed.png'))]).toEqual([1, false])
})

test.each([
  [['--step', '{press:add}'], 'in single quotes'],
  [['--step', '{"pres":"add"}'], 'Did you mean "press"?'],
  [['--set', '{"colums":80}'], 'Did you mean "columns"?'],
  [['--set', '[]'], 'is not an object'],
  [['--snapshot', 'opend'], 'Did you mean "opened"?'],
  [['--out', 'x.jpg'], 'writes no .jpg files'],
  [['--out', 'x.bin'], 'writes no .bin files'],
  [['--out', 'x.gif', '--format', 'text'], 'does not belong in a .gif file'],
])('%j is refused', async (flags, said) => {
  expect(await render(...flags)).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining(said) })
  expect(['x.jpg', 'x.bin', 'x.gif'].filter(file => existsSync(join(mod, file)))).toEqual([])
})
