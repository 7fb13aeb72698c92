import { symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { runInThisContext } from 'node:vm'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { Fragment, h } from '../../../engine/guest/elements/h.ts'
import { findMods } from '../../../engine/loader/find-mods.ts'
import { inspectMod } from '../../../engine/loader/inspect-mod.ts'
import { loadMod } from '../../../engine/loader/load-mod.ts'
import { sourcePlace } from '../../../engine/loader/source-place.ts'
import { listPlaces, placesByPath } from '../../../engine/validator/places.ts'
import { makeFolder, makeMod } from '../../support/cli.ts'
import { drawAnswer } from '../../support/draw-answer.ts'

const REGISTER = 'export const register = on => {}\n'
const MODULE = 'hooks/register.tsx'
const run = bundle =>
  runInThisContext(`(h, Fragment) => ${bundle.code}`, 'bundle')(h, Fragment)(() => ({ atom: 'atom' }))
const exportsOf = async root => run((await loadMod(root)).modules[0])

describe('a bundle', () => {
  test('holds TypeScript, JSX, top-level await and imports by any of their spellings', async () => {
    const root = makeMod(
      `import { atom, type On } from 'claude-code'
       import { type Unused } from 'no-such-package'
       import { a } from './a.js'
       import { b } from '../lib'
       import { c } from './c.cjs'
       enum Size { One = 1 }
       export const all = [atom, a, b, c, Size.One, await Promise.resolve(<></>), import.meta.file]
       ${REGISTER}`,
      {
        'hooks/a.ts': 'export const a = "a"',
        'lib/index.ts': 'export const b = "b"',
        'hooks/c.cjs': 'export const c = "c"',
      },
    )
    expect((await exportsOf(root)).all).toEqual(['atom', 'a', 'b', 'c', 1, Fragment({}), join(root, MODULE)])
  })

  test('names Client modules and WebAssembly by their path in the mod', async () => {
    const root = makeMod(
      `export const draw = ({ Client }) => <Client key="k" module="./parts/board.tsx" />
       export const register = on => on('session.start', $ => $.wasm.compile('../a.wasm'))`,
      { 'hooks/parts/board.tsx': 'export function Board() {}', 'a.wasm': 'wasm' },
    )
    const mod = await loadMod(root)
    expect(drawAnswer(run(mod.modules[0]).draw).tree.props.module).toBe('hooks/parts/board.tsx')
    expect(run(mod.clients['hooks/parts/board.tsx'])).toHaveProperty('Board')
    expect(mod.wasm).toEqual({ 'a.wasm': btoa('wasm') })
    expect(mod.files).toContain(join(root, 'hooks/parts/board.tsx'))
  })

  test('traces each element and each throw to its line, in a folder with spaces and Hangul', async () => {
    const source = [
      `\ufeff${REGISTER.trim()}`,
      'const Row = ({ Text }) => Text({ children: "😀" })',
      'export const draw = ({ Box, Text }) => <Box>😀 <Text />',
      '  <Row Text={Text} /></Box>',
      'export const fail = () => { <></>; throw new Error() }',
    ].join('\r\n')
    const root = join(
      makeFolder({ '내 모드 #1/hooks/hooks.json': { modules: ['./register.tsx'] }, [`내 모드 #1/${MODULE}`]: source }),
      '내 모드 #1',
    )
    const [bundle] = (await loadMod(root)).modules
    const { draw, fail } = run(bundle)
    const at = (line, column) => ({ file: join(root, MODULE), line, column })

    const { tree } = drawAnswer(draw)
    expect(placesByPath(tree, listPlaces(tree))).toEqual({ '': at(3, 40), 1: at(3, 48), 2: at(2, 27) })
    expect(Reflect.ownKeys(tree.children[1])).toEqual(['type'])
    const { stack } = await Promise.resolve()
      .then(fail)
      .catch(error => error)
    const [, line, column] = /bundle:(\d+):(\d+)/.exec(stack)
    expect(sourcePlace(bundle, Number(line), Number(column))).toEqual(at(5, 42))
  })

  test('follows a save to an imported file', async () => {
    const root = makeMod(`export { word } from './word'\n${REGISTER}`, { 'hooks/word.ts': 'export const word = "one"' })
    expect((await exportsOf(root)).word).toBe('one')
    writeFileSync(join(root, 'hooks/word.ts'), 'export const word = "two"')
    expect((await exportsOf(root)).word).toBe('two')
  })
})

describe('a mod that does not load gets its file, line and fix', () => {
  const MANIFEST = '.claude-plugin/plugin.json'
  test.each([
    ['a syntax error', MODULE, `${REGISTER}const a = (`, 2, 'Syntax error'],
    ['a type imported as a value', MODULE, `${REGISTER}import { On } from 'claude-code'`, 2, 'import { type On }'],
    ['a package', MODULE, `${REGISTER}import 'left-pad'`, 2, 'no package'],
    ['a file outside the mod', MODULE, `${REGISTER}import '../../other.ts'`, 2, 'outside'],
    ['a misspelt event', MODULE, `export const register = on =>\n on('ui.rendr', () => {})`, 2, '"ui.render"?'],
    [
      '$ renamed',
      MODULE,
      `export const register = on => on('turn.start', $ => {\n\nconst a = $ })`,
      3,
      'used as a value',
    ],
    ['a file over 1 MiB', MODULE, `//${'x'.repeat(1024 * 1024)}`, undefined, '1 MiB'],
    ['endless brackets', MODULE, `${REGISTER}${'('.repeat(100_000)}`, 2, 'nests too deeply'],
    ['endless JSX', MODULE, `${REGISTER};${'<a>'.repeat(1000)}${'</a>'.repeat(1000)}`, 2, 'nests too deeply'],
    ['a trailing comma', MANIFEST, '{\n"name": "a",\n}', 2, 'trailing comma'],
    ['a comment', MANIFEST, '{\n// mine\n"name": "a" }', 2, 'comment'],
    ['UTF-16', MANIFEST, Buffer.from('\ufeff{ "name": "a" }', 'utf16le'), undefined, 'UTF-16'],
    ['a bad option', MANIFEST, '{ "name": "a",\n"userConfig": {\n"size": {} } }', 3, 'userConfig.size.type'],
    ['a BOM in hooks.json', 'hooks/hooks.json', '\ufeff{}', 1, 'byte order mark'],
    ['no such module', 'hooks/hooks.json', '{\n"modules": ["./main.ts"] }', 2, 'no file'],
  ])('%s', async (_name, file, content, line, words) => {
    const root = makeMod(REGISTER, { [file]: content })
    const problem = await loadMod(root).catch(error => error)
    expect(problem).toMatchObject({
      name: 'Problem',
      place: { file: join(root, file) },
      fix: expect.stringMatching(/\w/),
    })
    expect(problem.place.line).toBe(line)
    expect(`${problem.message} ${problem.fix}`).toContain(words)
  })

  test.skipIf(process.platform === 'win32')('a symbolic link that leads out', async () => {
    const root = makeMod(`import './link.ts'\n${REGISTER}`)
    symlinkSync(join(makeFolder({ 'secret.ts': '' }), 'secret.ts'), join(root, 'hooks/link.ts'))
    await expect(loadMod(root)).rejects.toThrow('outside')
  })
})

test('any source gives findings, and never a crash', () => {
  const pieces = [
    '$',
    'on',
    'next',
    'e',
    'f',
    'R',
    'atom',
    'read',
    '$.state.get',
    '$.http.fetch',
    'next.to',
    '"ui.render"',
    '{}',
    '[]',
  ]
  const { expression } = fc.letrec(tie => ({
    expression: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom(...pieces),
      fc
        .tuple(tie('expression'), fc.array(tie('expression'), { maxLength: 3 }))
        .map(([callee, args]) => `(${callee})(${args})`),
      fc
        .tuple(
          fc.constantFrom(
            '(@).catch',
            '(($, e, next) => (@))',
            '({ ...(@) })',
            '({ key: (@) })',
            '[...(@)]',
            '`${@}`',
            '(@ as any)',
          ),
          tie('expression'),
        )
        .map(([form, inner]) => form.replace('@', () => inner)),
    ),
  }))
  const root = makeMod('')
  const verdicts = new Set()
  fc.assert(
    fc.property(
      expression,
      expression,
      expression,
      fc.constantFrom('ui.render', 'engine.create'),
      (top, matcher, body, event) => {
        const source = `import { atom, read } from 'claude-code'
        const R = ${top}; function f(a) { return f(a) }
        export const register = on => { on('${event}', ${matcher}, async ($, e, next) => { return ${body} }) }`
        writeFileSync(join(root, MODULE), source)
        const [{ findings, inspected }] = inspectMod(root).hooksFiles
        verdicts.add(inspected !== undefined)
        expect(inspected ?? findings[0].problem.place.line).toBeTruthy()
      },
    ),
    { seed: 358, numRuns: 500 },
  )
  expect(verdicts.size).toBe(2)
})

describe('findMods', () => {
  const mod = folder => ({ [`${folder}/hooks/hooks.json`]: { modules: ['./register.ts'] } })

  test('finds the mods in a folder, and passes over other plugins', () => {
    const root = makeFolder({
      ...mod('b'),
      ...mod('plugins/a'),
      ...mod('node_modules/c'),
      'd/hooks/hooks.json': { hooks: {} },
    })
    expect(findMods(root)).toEqual([join(root, 'b'), join(root, 'plugins/a')])
  })

  test("follows a marketplace's list", () => {
    const plugins = [{ source: './x/y/z' }, { source: { source: 'github' } }]
    const root = makeFolder({ ...mod('in/x/y/z'), 'in/.claude-plugin/marketplace.json': { plugins } })
    expect(findMods(join(root, 'in'))).toEqual([join(root, 'in/x/y/z')])
  })

  test('finds the mod that a path lies in', () => {
    const root = makeMod(REGISTER)
    expect([findMods(join(root, 'hooks')), findMods(join(root, MODULE))]).toEqual([[root], [root]])
  })

  test('says when there is none', () => expect(() => findMods(makeFolder())).toThrow('no mod'))
})
