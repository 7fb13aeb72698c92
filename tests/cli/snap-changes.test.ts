import { cpSync, existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, describe, expect, test } from 'vitest'
import { makeFolder, modstage } from '../support/cli.ts'
import { countColour, readPng } from '../support/pictures.ts'
import { baselines, editSource, listMod, snap } from '../support/snapshot-mod.ts'

const SURFACES = ['terminal', 'desktop', 'vscode', 'mobile']
const SCROLLED = { name: 'scrolled', steps: [{ command: 'list' }, { snapshot: 'top' }, { wheel: 2, at: [3, 3] }] }
const JAGGED_FONTS = `<fontconfig>
  <match target="font"><edit name="antialias" mode="assign"><bool>false</bool></edit></match>
  <dir>/usr/share/fonts</dir>
</fontconfig>`

describe('snap on all four surfaces', () => {
  let original, first
  const copy = () => {
    const mod = makeFolder()
    cpSync(original, mod, { recursive: true })
    return mod
  }
  beforeAll(async () => {
    original = listMod([SCROLLED])
    first = await snap(original, ['--update'])
  })

  test('--update writes a text and a PNG for each step and surface', () => {
    expect(first.code).toBe(0)
    expect(first.statuses).toEqual(Array(8).fill('written'))
    const names = SURFACES.flatMap(surface =>
      ['', 'top.'].flatMap(step => ['png', 'txt'].map(kind => `scrolled/${step}${surface}.dark.${kind}`)),
    )
    expect(Object.keys(baselines(original))).toEqual(names.toSorted())
  })

  test.each(SURFACES)('the %s text records the offset, the focus and the events', surface => {
    const text = baselines(original)[`scrolled/${surface}.dark.txt`].toString()
    expect(text).toMatch(/^modstage snapshot, format 2\n/)
    expect(text).toContain('offset 2, not focused')
    expect(text).toMatch(/ui\.scroll .*by=2/)
    expect(text.includes('pointer={"column":3,"row":3}')).toBe(surface === 'terminal')
  })

  test('the same bytes in another folder, order, time zone, locale and font set-up', async () => {
    const mod = listMod([SCROLLED])
    const fonts = join(makeFolder({ 'fonts.conf': JAGGED_FONTS }), 'fonts.conf')
    const env = { TZ: 'Asia/Seoul', LANG: 'tr_TR.UTF-8', LC_ALL: 'tr_TR.UTF-8', FONTCONFIG_FILE: fonts }
    await snap(mod, ['--update', '--shuffle', '7', '--workers', '2'], env)
    expect(baselines(mod)).toEqual(baselines(original))
  })

  test('an unchanged mod passes, with its pixels compared', async () => {
    const { code, results } = await snap(original)
    expect(code).toBe(0)
    expect(results.map(({ status, pixels }) => [status, pixels])).toEqual(
      Array.from({ length: 8 }, () => ['pass', 'compared']),
    )
  })

  test.each([
    ['character', 'Shopping', 'Shipping'],
    ['colour', '#d97757', '#d97758'],
    ['cell', 'paddingLeft={1}', 'paddingLeft={2}'],
  ])('a change of one %s fails on each surface, with a diff image', async (_, from, to) => {
    const mod = copy()
    editSource(mod, from, to)
    const { code, results } = await snap(mod)
    expect(code).toBe(1)
    const tops = results.filter(({ step }) => step === 'top')
    expect(tops.map(({ surface, status }) => [surface, status])).toEqual(SURFACES.map(surface => [surface, 'fail']))
    for (const { evidence, reason } of tops) {
      expect(reason).toMatch(/^the text differs, and \d+ pixels? differ/)
      expect(countColour(readPng(join(mod, '.modstage', 'snap', evidence.differencePng)), '#ff0000')).toBeGreaterThan(0)
    }
    expect(baselines(mod)).toEqual(baselines(original))
  })

  test('a scroll hook that starts to swallow the wheel fails only the step after it', async () => {
    const mod = copy()
    editSource(mod, "'ui.scroll', ($, e, next) => next(e)", "'ui.scroll', () => ({})")
    const { results } = await snap(mod)
    expect(results.map(({ step, status }) => [step, status])).toEqual(
      SURFACES.flatMap(() => [
        ['top', 'pass'],
        [undefined, 'fail'],
      ]),
    )
  })

  test('a change of events fails though the picture is the same', async () => {
    const mod = copy()
    editSource(mod, 'length: 60', 'length: 61')
    const { results } = await snap(mod, ['--surface', 'terminal'])
    expect(results.map(({ reason }) => reason)).toEqual([null, 'the text differs'])
  })

  test('a failure prints the diff and the path of a report that ignores itself in git', async () => {
    const mod = copy()
    editSource(mod, 'Shopping', 'Shipping')
    const { stdout } = await modstage(['snap', '--surface', 'terminal'], { cwd: mod })
    expect(stdout).toMatch(/-│ Shopping +│\n +\+│ Shipping/)
    expect(existsSync(join(mod, /Report: (.*)/.exec(stdout)[1]))).toBe(true)
    expect(stdout).toContain('2 snapshots: 1 passed, 1 failed')
    expect(readFileSync(join(mod, '.modstage', '.gitignore'), 'utf8')).toBe('*\n')
  })
})

test('a mask hides a change on every surface, and nothing else', async () => {
  const mod = listMod([{ name: 'masked', steps: [{ command: 'list' }], mask: [{ key: 'title' }] }])
  await snap(mod, ['--update'])
  editSource(mod, 'Shopping', 'Errands')
  expect((await snap(mod)).statuses).toEqual(Array(4).fill('pass'))
  editSource(mod, 'item {row}', 'line {row}')
  expect((await snap(mod)).statuses).toEqual(Array(4).fill('fail'))
})

test("an Svg's text is in every picture, at the size that the Svg is drawn", async () => {
  const folder = makeFolder({
    'trees.json': Array.from({ length: 12 }, (_, id) => {
      const source = `<svg xmlns="http://www.w3.org/2000/svg" id="n${id}" width="50" height="20"><text y="16" font-size="16" fill="#00ff00">HHH</text></svg>`
      return {
        id,
        columns: 40,
        rows: 8,
        tree: { type: 'Svg', props: { source, alt: 'Letters', width: 250, height: 100 } },
      }
    }),
  })
  await modstage(['render', join(folder, 'trees.json'), '--surface', 'vscode', '--out', join(folder, 'svg.png')])
  const inked = Array.from({ length: 12 }, (_, id) => countColour(readPng(join(folder, `svg-${id}.png`)), '#00ff00'))
  expect(inked[0]).toBeGreaterThan(1000)
  expect(new Set(inked).size).toBe(1)
})
