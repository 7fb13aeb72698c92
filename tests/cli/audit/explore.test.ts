import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { jsonLines, makeMod, modstage } from '../../support/cli.ts'

/** A mod whose pane opens at the start. Its one story does nothing, so only exploring can find a fault. */
const paneMod = ({ draws, top = '', starts = '', hooks = '', story = {} }) =>
  makeMod(
    `${top}
export function register(on) {
  on('session.start', async ($, e, next) => { ${starts}; await $.ui.open({ id: 'p' }); return next(e) })
  on('ui.render', { component: 'Pane' }, async ($, e) => {
    const { Box, Button, Input, Select, Text } = $.ui.resolve(e)
    const again = () => $.ui.invalidate('ui.render')
    ${draws}
  })
  ${hooks}
}`,
    { 'stories/main.stories.json': { name: 'open', columns: 160, ...story } },
  )
const audit = async (mod, ...flags) =>
  jsonLines((await modstage(['audit', mod, '--json', '--surface', 'terminal', ...flags])).stdout)

const REFUSED = '<Text align="center">no</Text>'
const STATE = "const V = { plugin: 'sample', key: 'v' } as const"
const gh = reply => ({ world: { process: [{ argv: ['gh', 'pr', 'list'], ...reply }] } })
const RUN = "await $.process.run(['gh', 'pr', 'list'])"
const thirdTab = {
  top: "let tab = 'a'",
  draws: `return <Box>{['a', 'b', 'c'].map(name => <Button key={name} label={name} onPress={() => ((tab = name), again())} />)}{tab === 'c' && ${REFUSED}}</Box>`,
}

const CASES = {
  'the third tab': { ...thirdTab, finds: { rule: 'refused', severity: 'error', steps: [{ press: 'c' }] } },
  'a control behind another': {
    top: 'let depth = 0',
    draws: `const button = key => <Button key={key} label={key} onPress={() => (depth++, again())} />
    if (depth === 0) return button('first')
    return depth === 1 ? button('second') : ${REFUSED}`,
    finds: { rule: 'refused', steps: [{ press: 'first' }, { press: 'second' }] },
  },
  'an option': {
    top: "let value = 'a'",
    draws: `return value === 'b' ? ${REFUSED} : <Select key="s" value={value} options={[{ value: 'a' }, { value: 'b' }]} onSelect={next => ((value = next), again())} />`,
    finds: { rule: 'refused', steps: [{ select: 's', value: 'b' }] },
  },
  'CJK in a field': {
    top: "let text = ''",
    draws:
      'return <Box><Input key="f" onSubmit={next => ((text = next), again())} /><Text wrap="truncate">{btoa(text).length}</Text></Box>',
    finds: { rule: 'hook-failed', steps: [{ input: 'f', text: expect.stringContaining('日本語') }] },
  },
  'the wheel past the end': {
    top: 'let offset = 0',
    draws: "return <Text>{['a', 'b', 'c'][offset].toUpperCase()}</Text>",
    hooks: "on('ui.scroll', ($, e) => ((offset = Math.max(0, offset + e.by)), $.ui.invalidate('ui.render'), {}))",
    finds: { rule: 'hook-failed', steps: [{ wheel: 3 }] },
  },
  'a timer': {
    top: 'let ticks = 0',
    starts: "$.clock.every(1000, () => (ticks++, $.ui.invalidate('ui.render')))",
    draws: "return <Text>{'.'.repeat(3 - ticks)}</Text>",
    finds: { rule: 'hook-failed', steps: [{ advance: expect.any(Number) }] },
  },
  'a short window': {
    draws: "return <Text>{'#'.repeat(e.props.scroll.bodyRows - 10).length}</Text>",
    finds: { rule: 'hook-failed', widths: expect.stringMatching(/rows and under/) },
  },
  '/clear': {
    top: STATE,
    starts: 'await $.state.set(V, { items: [] })',
    draws: 'return <Text>{(await $.state.get(V)).value.items.length} items</Text>',
    finds: { rule: 'hook-failed', steps: [{ command: 'clear' }] },
  },
  'a reload with the pane open': {
    top: `${STATE}; let names`,
    starts: "if (!(await $.state.get(V)).value) (names = ['a']), await $.state.set(V, true)",
    draws: 'return <Text>{(await $.state.get(V)).value ? names.join() : "none"}</Text>',
    finds: { rule: 'hook-failed', steps: [{ reload: true }] },
  },
  'a second surface': {
    draws: "return <Text>{{ terminal: 'a' }[e.surface].trim()}</Text>",
    finds: { rule: 'hook-failed', steps: [{ attach: 'mobile' }] },
  },
  'a program that is not installed': {
    story: gh({ stdout: 'one' }),
    draws: `return <Text>{(${RUN}).stdout.length} open</Text>`,
    finds: { rule: 'failing-world', severity: 'warning', message: expect.stringContaining('is not installed') },
  },
  'malformed JSON': {
    story: gh({ stdout: [1] }),
    draws: `const { stdout } = ${RUN}.catch(() => ({}))\nreturn <Text>{stdout ? JSON.parse(stdout).length : 0} open</Text>`,
    finds: { rule: 'failing-world', message: expect.stringContaining('malformed JSON') },
  },
  'a refusal on the way of failure': {
    story: gh({ stdout: 'one' }),
    draws: `return (${RUN}.catch(() => ({}))).exitCode ? ${REFUSED} : <Text>fine</Text>`,
    finds: { rule: 'refused', severity: 'error', message: expect.stringContaining('exits with 1') },
  },
  'dirty text, which the command brings about too': {
    story: gh({ stdout: 'one' }),
    draws: `return <Text>{(${RUN}.catch(() => ({}))).stdout}</Text>`,
    finds: { rule: 'dirty-data', settings: { world: { dirt: 'escapes' } } },
  },
  'HTTP 500': {
    story: { world: { http: [{ url: 'https://example.com/a', body: 'fine' }] } },
    draws:
      "const { status } = await $.http.fetch('https://example.com/a').catch(() => ({ status: 200 }))\nreturn <Text>{{ 200: 'up' }[status].trim()}</Text>",
    finds: { rule: 'failing-world', message: expect.stringContaining('HTTP 500') },
  },
}

describe.concurrent.each(Object.entries(CASES))('exploring tries %s', (_, { finds, ...source }) => {
  test('and prints the shortest command that shows the fault', async ({ expect }) => {
    const findings = await audit(paneMod(source))
    expect(findings).toMatchObject([finds])
    const { code, stderr } = await modstage(['render', ...findings[0].renderArguments])
    expect([code, stderr]).toEqual([1, expect.stringContaining(findings[0].message.split(': ').at(-1))])
  })
})

test("a finding's words are those of its shortest steps, and not of the walk that met it", async () => {
  const [finding] = await audit(
    paneMod({
      story: { steps: [{ press: 'add' }, { press: 'add' }, { press: 'open' }] },
      top: 'let count = 0, isOpen = false',
      draws: `if (isOpen) throw new Error('opened after ' + count)
      return <Box><Button key="add" label="Add" onPress={() => (count++, again())} />
        <Button key="open" label="Open" onPress={() => ((isOpen = true), again())} /></Box>`,
    }),
  )
  expect(finding).toMatchObject({ steps: [{ press: 'open' }], message: expect.stringContaining('opened after 0') })
})

test.each([
  ['a hook that polls for ever', 'for (;;) await $.clock.sleep(100)', 'past its budget'],
  [
    'a rejection that nothing handles, from a call with no fixture',
    "void $.process.run(['nowhere'])",
    'nothing handled',
  ],
])('%s is an error in a found story, as it is for snap', async (_, code, words) => {
  const mod = makeMod(`export function register(on) {
    on('session.start', async ($, e, next) => (await $.command.register({ name: 'go', description: 'Go' }), next(e)))
    on('command.run', async $ => { await $.ui.open({ id: 'p' }); ${code}; return {} })
    on('ui.render', { component: 'Pane' }, ($, e) => h($.ui.resolve(e).Text, {}, 'open'))
  }`)
  expect(await audit(mod, '--no-explore')).toMatchObject([
    { severity: 'error', message: expect.stringContaining(words) },
  ])
})

test('a change that asks for no drawing is stale, and a drawing of the clock or of chance is not', async () => {
  const draws = shown =>
    `return <Box><Button key="add" label="Add" onPress={() => void $.clock.after(100, () => count++)} /><Text>{${shown}}</Text></Box>`
  const findings = await Promise.all(
    ['count', 'Date.now()', 'Math.random()'].map(shown =>
      audit(paneMod({ top: 'let count = 0', draws: draws(shown) })),
    ),
  )
  expect(findings).toMatchObject([[{ rule: 'stale-drawing', steps: [{ press: 'add' }, { advance: 100 }] }], [], []])
})

test('the walk is the same each time, and --no-explore leaves it out', async () => {
  const mod = paneMod(thirdTab)
  const [first, second, seeded, plain] = await Promise.all(
    [[], [], ['--seed', '7'], ['--no-explore']].map(flags => audit(mod, ...flags)),
  )
  expect(first).toHaveLength(1)
  expect([second, seeded, plain]).toEqual([first, first, []])
})

test('a mod that starts only when it is interactive never starts under an app', async () => {
  const mod = attach =>
    makeMod(`let word = 'waiting'
export function register(on) {
  on('session.start', ($, e, next) => (e.isInteractive && ((word = 'started'), $.ui.invalidate('ui.render')), next(e)))
  on('ui.render', { component: 'AbovePrompt' }, ($, e) => { const { Text } = $.ui.resolve(e); return <Text>{word}</Text> })
  ${attach}
}`)
  const mended = "on('session.attach', ($, e, next) => ((word = 'started'), $.ui.invalidate('ui.render'), next(e)))"
  const findings = await Promise.all(['', mended].map(attach => audit(mod(attach), '--surface', 'vscode')))
  expect(findings).toMatchObject([[{ rule: 'site-not-raised', surfaces: ['vscode'], place: { line: 3 } }], []])
})

test('--coverage lists the lines and branches that nothing reached, and counts those of a walk', async () => {
  const mod = paneMod({
    top: 'let isOpen = false',
    draws: `if (e.props.bodyColumns > 999) {
      return <Text>huge</Text>
    }
    if (isOpen)
      return <Text>{e.surface === 'mobile' && e.props.bodyColumns > 999 ? 'never' : 'open'}</Text>
    return <Button label="Open" onPress={() => ((isOpen = true), again())} />`,
  })
  const run = (...flags) => modstage(['audit', '--coverage', '--surface', 'terminal', ...flags], { cwd: mod })
  expect((await run('--no-explore')).stdout).toMatch(/register\.tsx .* lines 8, 11;/)
  expect((await run()).stdout).toMatch(/register\.tsx .* lines 8; branches on 7, 11\n/)
  const lcov = readFileSync(join(mod, '.modstage', 'coverage', 'lcov.info'), 'utf8')
  expect(lcov).toMatch(/^SF:hooks\/register\.tsx$[^]*^DA:8,0$[^]*^DA:11,[1-9]/m)
})
