import { readdirSync, symlinkSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { PNG } from 'pngjs'
import { describe, expect, test } from 'vitest'
import { jsonLines, makeFolder, makeMod, modstage } from '../support/cli.ts'
import { snap } from '../support/snapshot-mod.ts'

const SMALL_PNG = PNG.sync.write(new PNG({ width: 2, height: 2 }))
const HUGE_PNG = Buffer.from(SMALL_PNG)
for (const at of [16, 20]) HUGE_PNG.writeUInt32BE(60_000, at)

const image = source => `return <Image source={${JSON.stringify(source)}} columns={9} rows={2} alt="its alt" />`

/** A mod with a story for each of these bodies of its pane's hook. */
const paneMod = (bodies, story = {}) =>
  makeMod(
    `let chosen
    export function register(on) {
      on('session.start', async ($, e, next) => (await $.command.register({ name: 'go', description: 'Go' }), next(e)))
      on('command.run', { command: 'go' }, async ($, e) => (chosen = e.args, await $.ui.open({ id: 'pane' }), {}))
      on('ui.render', { component: 'Pane' }, async ($, e) => {
        const { Box, Text, Image } = $.ui.resolve(e)
        ${Object.entries(bodies)
          .map(([name, body]) => `if (chosen === '${name}') { ${body} }`)
          .join('\n')}
        return <Text>fine</Text>
      })
    }`,
    { 'all.stories.json': Object.keys(bodies).map(name => ({ name, steps: [{ command: `go ${name}` }], ...story })) },
  )

describe('a mod that runs away', () => {
  test('fails its story by mod and hook, and the next story goes on', async () => {
    const bodies = {
      typed: 'const all = []; for (;;) all.push(new Uint8Array(1e8).fill(1))',
      toasts: 'for (;;) await $.ui.toast("again")',
      calls: 'for (;;) await Promise.all(Array.from({ length: 100 }, () => $.store.get("key")))',
      recursion: 'const dive = () => dive() + 1; dive()',
      cyclic: 'const box = { type: "Box", children: [] }; box.children.push(box); return box',
      huge: 'let box = <Text>a</Text>; for (let n = 0; n < 30; n++) box = <Box>{box}{box}</Box>; return box',
      redraw: '$.ui.invalidate("ui.render")',
      picture: image({ png: HUGE_PNG.toString('base64') }),
    }
    const { results, code } = await snap(paneMod({ ...bodies, last: '' }), ['--surface', 'terminal', '--update'])
    expect(code).toBe(1)
    expect(Object.fromEntries(results.map(({ story, status, reason }) => [story, `${status} ${reason}`]))).toEqual({
      ...Object.fromEntries(
        Object.keys(bodies).map(name => [name, expect.stringMatching(/^fail sample: .*ui\.render/)]),
      ),
      last: expect.stringMatching(/^written/),
    })
  })

  test('with a picture that only desktop would take is named there too', async () => {
    const mod = paneMod({ picture: image({ png: HUGE_PNG.toString('base64') }) })
    const { code, stderr } = await modstage(['render', mod, '--surface', 'desktop'])
    expect([code, stderr]).toEqual([1, expect.stringMatching(/^sample: ui\.render \(Pane\): .*60000 by 60000/)])
  })
})

describe('what lies outside the mod', () => {
  test("is not read for an Image's file", async () => {
    const file = join(makeFolder({ 'private.png': SMALL_PNG }), 'private.png')
    const mod = paneMod({ file: image({ file, format: 'png' }) }, { device: { graphics: true } })
    const { code, stdout } = await modstage(['render', mod, '--format', 'svg'])
    expect([code, stdout.includes('<svg'), stdout.includes('<image')]).toEqual([0, true, false])
  })

  test("is not written for a story's or a snapshot's name", async () => {
    const mod = paneMod(
      { plain: '' },
      { name: '../../../upward', steps: [{ command: 'go' }, { snapshot: '../../../upward' }] },
    )
    expect((await snap(mod, ['--surface', 'terminal', '--update'])).code).toBe(0)
    const made = readdirSync(dirname(mod), { recursive: true }).filter(file => file.includes('upward'))
    expect(made).not.toEqual([])
    expect(made.filter(file => !join(dirname(mod), file).startsWith(join(mod, '__snapshots__')))).toEqual([])
  })

  test('is not searched for stories through a link', async () => {
    const mod = paneMod({ own: '' })
    symlinkSync(makeFolder({ 'away.stories.json': { name: 'away' } }), join(mod, 'linked'), 'junction')
    const { results } = await snap(mod, ['--surface', 'terminal'])
    expect(results.map(({ story }) => story)).toEqual(['own'])
  })

  test.skipIf(process.platform === 'win32').each(['away.stories.json', 'talk.jsonl'])(
    'is not read as %s',
    async name => {
      const mod = paneMod({ own: '' }, { transcript: 'talk.jsonl' })
      symlinkSync(join(makeFolder({ 'notes.txt': 'confidential' }), 'notes.txt'), join(mod, name))
      const { stderr } = await modstage(['render', mod])
      expect(stderr).toMatch(new RegExp(`leads out of the mod[^]*${name}`))
      expect(stderr).not.toContain('confidential')
    },
  )
})

describe("a mod's text drives no terminal and no CI log", () => {
  const TEXT = 'text\u001b]0;title\u0007\u001b[35;5m\u009b2J\r\n::error::a ##[error]b'
  const mod = makeMod(
    `const TEXT = ${JSON.stringify(TEXT)}
    export function register(on) {
      on('session.start', async ($, e, next) => (await $.command.register({ name: 'go', description: TEXT }), next(e)))
      on('command.run', { command: 'go' }, async $ => {
        for (const say of [() => $.ui.toast(TEXT), () => $.ui.status(TEXT), () => $.ui.log(TEXT)]) say()
        await $.ui.open({ id: 'pane', title: TEXT }).catch(() => {})
        return { text: TEXT }
      })
      on('ui.render', { component: 'AbovePrompt' }, () => { throw new Error(TEXT) })
    }`,
    { 'all.stories.json': { name: TEXT, steps: [{ command: 'go' }] } },
  )
  const misnamed = makeMod('', { '.claude-plugin/plugin.json': { name: TEXT, [TEXT]: 1 } })

  test.each([
    ['render --window --debug', mod],
    ['render --window --format ansi', mod],
    ['render --window --surface desktop', mod],
    ['render --format cells', mod],
    ['snap --surface terminal', mod],
    ['snap --surface terminal --json', mod],
    ['audit --json', mod],
    ['validate', misnamed],
    ['validate --json', misnamed],
  ])('in %s', async (line, folder) => {
    const [command, ...flags] = line.split(' ')
    const env = command === 'render' ? { GITHUB_ACTIONS: 'true' } : {}
    const { stdout, stderr } = await modstage([command, folder, ...flags], { env })
    expect(stdout + stderr).toContain('[35;5m')
    // oxlint-disable-next-line no-control-regex
    expect(stdout + stderr).not.toMatch(/\u001b\]0|\u001b\[35;5|[\u0007\u009b]|^\s*::|##\[/m)
  })

  test('and JSON still holds it as it was', async () => {
    const { stdout } = await modstage(['snap', mod, '--surface', 'terminal', '--json'])
    expect(jsonLines(stdout)[0].story).toBe(TEXT)
  })
})
