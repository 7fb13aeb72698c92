import { execSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { CLI, fixture, makeFolder, makeMod, modstage } from '../support/cli.ts'
import { baselines, edit, editSource, LIST_SOURCE, listMod, OPENED, snap } from '../support/snapshot-mod.ts'

const TERMINAL = ['--surface', 'terminal']
const UPDATE = ['--update', ...TERMINAL]
const OPEN = "await $.ui.open({ id: 'list', title: 'List' })"
const inCommand = code => LIST_SOURCE.replace(OPEN, () => `${code}\n${OPEN}`)
const reasons = ({ results }) => results.map(({ reason }) => reason).join('\n')

async function snapped(mod) {
  expect((await snap(mod, UPDATE)).code).toBe(0)
  return mod
}

describe('a baseline that nothing checks any more fails the run', () => {
  test('when its found story starts to throw, and --prune keeps it', async () => {
    const mod = await snapped(makeMod(LIST_SOURCE))
    const before = baselines(mod)
    editSource(mod, OPEN, "throw new Error('no list today')")
    const run = await snap(mod, ['--prune'])
    expect(run.code).toBe(1)
    expect(run.results.find(({ story }) => story === '/list')).toMatchObject({
      status: 'fail',
      reason: expect.stringContaining('no list today'),
      place: { line: 8 },
    })
    expect(baselines(mod)).toEqual(before)
  })

  test('when its site stops drawing', async () => {
    const mod = await snapped(makeMod(LIST_SOURCE))
    editSource(mod, OPEN, '')
    editSource(mod, '($, e) => {\n    const', '($, e, next) => {\n    return next(e)\n    const')
    const run = await snap(mod, TERMINAL)
    expect(run.code).toBe(1)
    expect(reasons(run)).toMatch(/no story checks this baseline: .*Pane/)
  })

  test('when its story file is misnamed', async () => {
    const mod = await snapped(listMod())
    renameSync(join(mod, 'stories', 'list.stories.json'), join(mod, 'stories', 'list.story.json'))
    expect(reasons(await snap(mod, TERMINAL))).toContain('list.story.json is not named as a story file')
  })

  test('and a first written story does not end the checks of the found ones', async () => {
    const mod = await snapped(makeMod(LIST_SOURCE))
    writeFileSync(join(mod, 'mine.stories.json'), JSON.stringify(OPENED))
    await snapped(mod)
    editSource(mod, 'Shopping', 'Shipping')
    const { results } = await snap(mod, TERMINAL)
    expect(results.map(({ story, status }) => `${story} ${status}`)).toEqual(['opened fail', '/list fail'])
  })
})

describe('nothing is saved, and the run fails, for', () => {
  const run = async (story, source) => {
    const mod = listMod([{ ...OPENED, ...story }], source)
    const { code, results } = await snap(mod, UPDATE)
    expect({ code, saved: Object.keys(baselines(mod)) }).toEqual({ code: 1, saved: [] })
    return results[0]
  }
  const then = step => ({ steps: [...OPENED.steps, step] })

  test.each([
    ['a mask that hides nothing', { mask: [{ key: 'titel' }] }, 'hides nothing'],
    ['an unknown event', then({ event: 'turn.complet' }), 'turn.complet'],
    [
      'a typed command that does not exist',
      { steps: [...OPENED.steps, { focus: 'prompt' }, { type: '/lsit' }, { key: 'return' }] },
      'No command is named /lsit',
    ],
    ['a cell outside the window', then({ click: [900, 2] }), 'outside'],
    ['a site that is never drawn', { site: 'AbovePrompt' }, 'AbovePrompt, is never drawn'],
    ['a story that draws nothing', { steps: [] }, 'nothing is drawn or printed'],
    ['a story that should draw nothing, and draws', { expect: { blank: true } }, 'expects nothing'],
  ])('%s', async (_, story, reason) => expect((await run(story)).reason).toContain(reason))

  test('a fixture that nothing used beside a call that nothing answered', async () => {
    const source = inCommand("await $.process.run(['gh', 'pr', 'list']).catch(() => {})")
    const world = { process: [{ argv: ['gh', 'pr', 'lsit'] }] }
    expect((await run({ world }, source)).reason).toMatch(/gh pr list.*gh pr lsit/)
    expect((await run({ steps: [{ world }, ...OPENED.steps] }, source)).reason).toMatch(/gh pr list.*gh pr lsit/)
    expect(await snap(listMod([OPENED], source), UPDATE)).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('gh pr list'),
    })
  })

  test('an unhandled rejection', async () => {
    expect(await run({}, inCommand("void Promise.reject(new Error('let go'))"))).toMatchObject({
      reason: expect.stringMatching(/command\.run.*let go/),
      place: { line: 8 },
    })
  })

  test.each(['await new Promise(() => {})', 'for (;;) await $.clock.sleep(100)'])(
    'a hook that never answers: %s',
    async code => {
      expect(await run({}, inCommand(code))).toMatchObject({
        reason: expect.stringContaining('command.run'),
        place: { line: 7 },
      })
    },
  )
})

test('a story may be meant to draw nothing, and a mod with no interface has no snapshots', async () => {
  await snapped(listMod([{ expect: { blank: true } }]))
  const mod = makeMod("export const register = on => on('tool.call', ($, e, next) => next(e))")
  expect(await snap(mod, UPDATE)).toMatchObject({
    code: 0,
    results: [],
    stderr: expect.stringContaining('has no interface'),
  })
})

test("a marketplace's entry that leads nowhere, or to a mod that lost its hooks, fails each command", async () => {
  const plugins = ['a', 'b'].map(name => ({ name, source: `./${name}` }))
  const market = makeFolder({ '.claude-plugin/marketplace.json': { name: 'market', plugins } })
  cpSync(await snapped(listMod()), join(market, 'a'), { recursive: true })
  for (const command of ['snap', 'validate', 'test', 'audit', 'check', 'stories', 'init'])
    expect(await modstage([command, market])).toMatchObject({ code: 1, stderr: expect.stringContaining('lists "b"') })
  cpSync(listMod(), join(market, 'b'), { recursive: true })
  rmSync(join(market, 'a', 'hooks'), { recursive: true })
  expect(await modstage(['check', market])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('no hooks module'),
  })
})

test('a change that only an attached surface shows fails', async () => {
  const source = LIST_SOURCE.replace('Shopping', "{e.surface === 'mobile' ? 'Basket' : 'Shopping'}")
  const mod = await snapped(listMod([{ steps: [{ attach: 'mobile' }, ...OPENED.steps] }], source))
  editSource(mod, 'Basket', 'Trolley')
  expect((await modstage(['snap', mod, ...TERMINAL])).stdout).toMatch(/^FAIL[^]*^ +\+ +Text .*"Trolley"/m)
})

test('a closed pipe leaves the work finished and the exit code true', async () => {
  const mod = listMod(['a', 'b', 'c'].map(name => ({ ...OPENED, name })))
  const codeOf = async flags => {
    const child = spawn(process.execPath, [CLI, 'snap', mod, ...flags], { stdio: ['ignore', 'pipe', 'ignore'] })
    child.stdout.destroy()
    return (await once(child, 'exit'))[0]
  }
  expect([await codeOf(TERMINAL), await codeOf(UPDATE)]).toEqual([1, 0])
  expect(Object.keys(baselines(mod))).toHaveLength(6)
})

test('baselines of format 1 pass on what they hold, and --update adds what the mod says', async () => {
  const mod = makeFolder()
  cpSync(fixture('format-1'), mod, { recursive: true })
  const before = baselines(mod)
  expect((await snap(mod, TERMINAL)).results).toMatchObject([
    { status: 'pass', format: 1 },
    { status: 'pass', format: 1 },
  ])
  await snapped(mod)
  const after = baselines(mod)
  expect(String(after['counts/open.terminal.dark.txt'])).toMatch(
    /format 2[^]*log "opened the tally"[^]*command "The tally is open\."/,
  )
  expect(after['counts/terminal.dark.png']).toEqual(before['counts/terminal.dark.png'])
  editSource(mod, 'opened the tally', 'shut the tally')
  expect((await snap(mod, TERMINAL)).statuses).toEqual(['fail', 'pass'])
})

describe('modstage.config.json', () => {
  function configured(config, mod = listMod([{ ...OPENED, surfaces: ['terminal'] }])) {
    const root = makeFolder({ '.git/HEAD': '', 'modstage.config.json': config })
    cpSync(mod, join(root, 'mod'), { recursive: true })
    return [root, join(root, 'mod')]
  }
  const ELSEWHERE = { snapshots: { dir: 'shots', pictures: false } }

  test('keeps text alone in a folder elsewhere, and a failure still shows the new picture', async () => {
    const [root, mod] = configured(ELSEWHERE)
    await snapped(mod)
    expect(readdirSync(join(root, 'shots', 'sample', 'opened'))).toEqual(['terminal.dark.txt'])
    editSource(mod, 'Shopping', 'Shipping')
    const { code, stdout } = await modstage(['snap'], { cwd: mod })
    expect(code).toBe(1)
    expect(existsSync(join(mod, /new picture: (.*)/.exec(stdout)[1]))).toBe(true)
    expect(readFileSync(join(mod, '.modstage', 'snap', 'report.html'), 'utf8')).toContain('data:image/png')
  })

  test('leaves existing baselines where they are', async () => {
    const [root, mod] = configured(ELSEWHERE, await snapped(listMod()))
    expect((await snap(mod, UPDATE)).results).toMatchObject([{ status: 'pass', pixels: 'compared' }])
    expect(existsSync(join(root, 'shots'))).toBe(false)
  })

  test("a renamed mod's baselines fail the check, and another mod's do not", async () => {
    const [root, mod] = configured(ELSEWHERE)
    await snapped(mod)
    edit(join(mod, '.claude-plugin', 'plugin.json'), 'sample', 'renamed')
    expect(await modstage(['check', mod])).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('no mod in the repository is named sample'),
    })
    cpSync(listMod(), join(root, 'a', 'b', 'c'), { recursive: true })
    await snapped(mod)
  })

  test('committed baselines that it no longer leads to fail the check', async () => {
    const [root, mod] = configured(ELSEWHERE)
    await snapped(mod)
    rmSync(join(root, '.git'), { recursive: true })
    execSync('git init --quiet && git add .', { cwd: root })
    rmSync(join(root, 'modstage.config.json'))
    expect(await modstage(['check', mod, ...TERMINAL])).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/no modstage\.config\.json of the mod leads here.*\s+at .*shots.sample/),
    })
  })

  test('a failure says how to update that mod alone', async () => {
    const [root, mod] = configured(ELSEWHERE)
    await snapped(mod)
    editSource(mod, "title: 'List'", "title: 'Other'")
    const { stdout } = await modstage(['snap', basename(mod), ...TERMINAL], { cwd: root })
    expect(stdout).toContain(`run \`modstage snap ${basename(mod)} --update\``)
  })

  test('a mistake in it is named with its line', async () => {
    const [, mod] = configured('\ufeff{\r\n  // ours\r\n  "snapshots": { "picures": false },\r\n}')
    const { code, stdout } = await modstage(['snap', mod])
    expect(code).toBe(1)
    expect(stdout).toMatch(/modstage\.config\.json:3[^]*"pictures"/)
  })
})
