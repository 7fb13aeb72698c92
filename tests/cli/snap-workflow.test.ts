import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { PNG } from 'pngjs'
import { describe, expect, test } from 'vitest'
import { labelPng, readPngLabel } from '../../app/snapshots/baseline/png-label.ts'
import { jsonLines, makeFolder, modstage } from '../support/cli.ts'
import { baselines, edit, editSource, LIST_SOURCE, listMod, OPENED, snap } from '../support/snapshot-mod.ts'

const NO_BROWSER = { MODSTAGE_BROWSER: join('no', 'such', 'browser') }
const story = (name, more = {}) => ({ ...OPENED, name, surfaces: ['terminal'], ...more })
const baseline = (mod, name, kind) => join(mod, '__snapshots__', name, `terminal.dark.${kind}`)
const setStories = (mod, stories) => writeFileSync(join(mod, 'stories', 'list.stories.json'), JSON.stringify(stories))

async function snapped(...names) {
  const mod = listMod(names.map(name => story(name)))
  expect((await snap(mod, ['--update'])).code).toBe(0)
  return mod
}

describe('baselines', () => {
  test('a missing one fails, says what to run and is not written', async () => {
    const mod = listMod([story('one')])
    const { code, results } = await snap(mod)
    expect(code).toBe(1)
    expect(results).toMatchObject([
      { story: 'one', surface: 'terminal', status: 'missing', reason: expect.stringContaining('snap --update') },
    ])
    expect(baselines(mod)).toEqual({})
  })

  test('--update rewrites only what changed', async () => {
    const mod = await snapped('one', 'two')
    const inodes = () => ['one', 'two'].map(name => statSync(baseline(mod, name, 'txt')).ino)
    const before = inodes()
    setStories(mod, [story('one'), story('two', { rows: 20 })])
    expect((await snap(mod, ['--update'])).statuses).toEqual(['pass', 'written'])
    expect(inodes().map((inode, index) => inode === before[index])).toEqual([true, false])
  })

  test('a CRLF checkout with a BOM passes', async () => {
    const mod = await snapped('one')
    const file = baseline(mod, 'one', 'txt')
    writeFileSync(file, `\ufeff${readFileSync(file, 'utf8').replaceAll('\n', '\r\n')}`)
    expect((await snap(mod)).statuses).toEqual(['pass'])
  })

  test('a damaged one is named, does not stop the others, and --update mends it', async () => {
    const mod = await snapped('one', 'two', 'three')
    const whole = baselines(mod)
    writeFileSync(baseline(mod, 'one', 'png'), whole['one/terminal.dark.png'].subarray(0, 200))
    writeFileSync(baseline(mod, 'two', 'txt'), '')
    const { code, results } = await snap(mod)
    expect(code).toBe(1)
    expect(results.map(({ status, place }) => [status, place?.file])).toEqual([
      ['error', baseline(mod, 'one', 'png')],
      ['error', baseline(mod, 'two', 'txt')],
      ['pass', undefined],
    ])
    await snap(mod, ['--update'])
    expect(baselines(mod)).toEqual(whole)
  })

  test('one in a later format is never overwritten', async () => {
    const mod = await snapped('one')
    edit(baseline(mod, 'one', 'txt'), 'format 2', 'format 3')
    const { results } = await snap(mod, ['--update'])
    expect(results).toMatchObject([{ status: 'error', fix: 'Upgrade modstage.' }])
    expect(readFileSync(baseline(mod, 'one', 'txt'), 'utf8')).toContain('format 3')
  })

  test('names that clash on some file system get distinct, safe folders', async () => {
    const names = ['Wide', 'wide', 'a b', 'a-b', 'con', '../../out', 'what? <now>: *', '한글', 'x'.repeat(150)]
    const mod = await snapped(...names)
    const folders = readdirSync(join(mod, '__snapshots__'))
    expect(new Set(folders.map(name => name.toLowerCase())).size).toBe(names.length)
    for (const folder of folders) expect(folder).toMatch(/^(?!con$)[\p{L}\p{N}_-]{1,60}$/u)
    expect((await snap(mod)).statuses).toEqual(names.map(() => 'pass'))
  })

  test('nothing is written through a symbolic link', async () => {
    const mod = listMod([story('one')])
    const outside = makeFolder()
    symlinkSync(outside, join(mod, '__snapshots__'), 'junction')
    expect((await snap(mod, ['--update'])).results).toMatchObject([
      { status: 'error', reason: expect.stringContaining('symbolic link') },
    ])
    expect(readdirSync(outside)).toEqual([])
  })
})

describe('pixels', () => {
  function repaint(mod, stamp) {
    const file = baseline(mod, 'one', 'png')
    const image = PNG.sync.read(readFileSync(file))
    image.data[0] ^= 1
    writeFileSync(file, labelPng(PNG.sync.write(image), stamp ?? readPngLabel(readFileSync(file)).stamp))
  }

  test('one pixel fails, unless it is under the threshold', async () => {
    const mod = await snapped('one')
    repaint(mod)
    expect((await snap(mod)).results).toMatchObject([{ status: 'fail', reason: '1 pixel differs' }])
    expect((await snap(mod, ['--threshold', '0.001'])).statuses).toEqual(['pass'])
  })

  test('under another stamp they are skipped and the output says so, or --pixels require fails', async () => {
    const mod = await snapped('one')
    repaint(mod, 'darwin-arm64, Chromium 1')
    const skipped = await snap(mod)
    expect(skipped.results).toMatchObject([{ status: 'pass', pixels: 'skipped' }])
    expect(skipped.stderr).toContain('Pixels were skipped for 1')
    expect((await snap(mod, ['--pixels', 'require'])).results).toMatchObject([
      { status: 'fail', reason: expect.stringContaining('darwin-arm64') },
    ])
    editSource(mod, 'Shopping', 'Shipping')
    expect((await snap(mod)).statuses).toEqual(['fail'])
  })
})

describe('faults', () => {
  const REFUSED = LIST_SOURCE.replace('paddingLeft={1}', 'width="14.8%"')

  test('a refusal fails the story and is never saved', async () => {
    const mod = listMod([story('one')], REFUSED)
    const { code, results } = await snap(mod, ['--update'])
    expect(code).toBe(1)
    expect(results[0].reason).toMatch(/^sample: ui\.render \(Pane\) refused: .*; the engine drew its own$/)
    expect(baselines(mod)).toEqual({})
  })

  test('a story may expect one, and then fails without it', async () => {
    const mod = listMod([story('one', { expect: { fault: 'width' } })], REFUSED)
    expect((await snap(mod, ['--update'])).statuses).toEqual(['written'])
    editSource(mod, '14.8%', '15%')
    expect((await snap(mod, ['--update'])).results).toMatchObject([
      { status: 'fail', reason: expect.stringContaining('expects the fault') },
    ])
  })

  test('a mod that does not load, or never returns, does not stop the others', async () => {
    const folder = makeFolder()
    cpSync(listMod([story('one')], 'export function register( {'), join(folder, 'a'), { recursive: true })
    cpSync(listMod([story('one')], LIST_SOURCE.replace('const { Box', 'for (;;) {}\nconst { Box')), join(folder, 'b'), {
      recursive: true,
    })
    cpSync(listMod([story('one')]), join(folder, 'c'), { recursive: true })
    const { code, results } = await snap(folder, ['--update'])
    expect(code).toBe(1)
    expect(results[0]).toMatchObject({ status: 'error', place: { line: 1 } })
    expect(results[1].reason).toMatch(/sample.*ui\.render/)
    expect(results[2].status).toBe('written')
  })
})

test("a mod that only rewrites a site's props has those words in its outline", async () => {
  const source = `export const register = on => on('ui.render', { component: 'Spinner' }, ($, e, next) => next({ ...e, props: { ...e.props, word: 'Knitting' } }))`
  const mod = listMod([{ steps: [{ mount: 'Spinner' }] }], source)
  expect((await modstage(['render', mod, '--surface', 'desktop'])).stdout).toMatch(
    /^\(drawn by Claude Code\) ".*Knitting/,
  )
})

test('a Client that Desktop is reported to refuse fails there, and only there', async () => {
  const source = LIST_SOURCE.replace('{ Box, Text }', '{ Box, Client, Text }').replace(
    '<Box key',
    '<Client key="c" module="./client.tsx" /><Box key',
  )
  const mod = listMod([story('one', { surfaces: ['terminal', 'desktop'] })], source)
  writeFileSync(
    join(mod, 'hooks', 'client.tsx'),
    `export default (props, { elements: { Code } }) => <Code source="x" />`,
  )
  expect((await snap(mod, ['--update'])).results).toMatchObject([
    { status: 'written' },
    { status: 'fail', reason: expect.stringContaining('Client "c"') },
  ])
})

describe('obsolete baselines', () => {
  test("fail the run, and --prune removes them but not the user's files", async () => {
    const mod = await snapped('one', 'two')
    setStories(mod, [story('one')])
    writeFileSync(join(mod, '__snapshots__', 'two', 'desktop.dark.txt'), 'my own notes')
    expect(await snap(mod)).toMatchObject({ code: 1, statuses: ['pass', 'obsolete'] })
    expect(existsSync(baseline(mod, 'two', 'png'))).toBe(true)
    expect((await snap(mod, ['--prune'])).code).toBe(0)
    expect(Object.keys(baselines(mod))).toEqual([
      'one/terminal.dark.png',
      'one/terminal.dark.txt',
      'two/desktop.dark.txt',
    ])
  })

  test('are kept after a partial or a failing run', async () => {
    const mod = await snapped('one', 'two')
    setStories(mod, [story('one', { rows: 20 })])
    expect((await snap(mod, ['--prune', '--grep', 'one'])).code).toBe(2)
    expect((await snap(mod, ['--prune'])).statuses).toEqual(['fail', 'obsolete'])
    expect(Object.keys(baselines(mod))).toHaveLength(4)
  })
})

describe('in CI', () => {
  test('the terminal needs no browser, and the other surfaces say how to get one', async () => {
    const mod = listMod()
    expect((await snap(mod, ['--update', '--surface', 'terminal'], NO_BROWSER)).code).toBe(0)
    expect(await snap(mod, [], NO_BROWSER)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('npx playwright install chromium'),
    })
  })

  test('shards cover each snapshot once, and merge only when all are there', async () => {
    const mod = await snapped('a', 'b', 'c', 'd', 'e')
    rmSync(baseline(mod, 'e', 'txt'))
    const shards = []
    for (const index of [1, 2]) shards.push(await snap(mod, ['--shard', `${index}/3`]))
    expect(await modstage(['merge'], { cwd: mod })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('shard 3/3'),
    })
    shards.push(await snap(mod, ['--shard', '3/3']))
    expect(shards.map(({ results }) => results.map(result => result.story))).toEqual([['a', 'b'], ['c', 'd'], ['e']])
    const merged = await modstage(['merge', '--json'], { cwd: mod })
    expect(merged.code).toBe(1)
    expect(jsonLines(merged.stdout)).toEqual(shards.flatMap(({ results }) => results))
    expect(readFileSync(join(mod, '.modstage', 'report.html'), 'utf8')).toContain(
      '5 snapshots: 4 passed, 0 failed, 1 missing',
    )
  })

  test("JUnit, annotations and the job summary keep a mod's text as text", async () => {
    const mod = listMod(
      [story('<b>&"x" ##[error], 100%')],
      LIST_SOURCE.replace('const { Box', "throw new Error('no\\n::set-output name=a::b\\u001b[2J')\nconst { Box"),
    )
    const [junit, summary] = [join(mod, 'out', 'junit.xml'), join(mod, 'summary.md')]
    const env = { GITHUB_ACTIONS: 'true', GITHUB_STEP_SUMMARY: summary, GITHUB_WORKSPACE: mod }
    const { stdout } = await modstage(['snap', mod, '--junit', junit], { env })
    const commands = stdout.split('\n').filter(line => /^\s*::|##\[/.test(line))
    expect(commands).toEqual([
      expect.stringMatching(/^::error file=hooks\/register\.tsx,line=\d+,title=.*%2C 100%25[^:]*::sample/),
    ])
    expect(readFileSync(junit, 'utf8')).toContain('tests="1" failures="1"')
    for (const text of [stdout, readFileSync(junit, 'utf8')]) expect(text).not.toContain('\u001b')
    for (const file of [junit, summary]) expect(readFileSync(file, 'utf8')).toContain('&#60;b&#62;&#38;&#34;x&#34;')
  })

  test.each([
    [['--shard', '4/3'], 'Give I/N'],
    [['--surface', 'termnal'], 'Did you mean "terminal"?'],
    [['--updaet'], 'Did you mean "--update"?'],
    [['--grep', '('], 'not a regular expression'],
    [['--grep', 'no such story'], 'No snapshot is selected'],
  ])('%j is a wrong call', async (flags, said) => {
    expect(await snap(listMod(), flags)).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining(said) })
  })
})
