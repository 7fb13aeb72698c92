import { describe, expect, test } from 'vitest'
import { NEVER_ANSWERED } from '../../../engine/protocol/fault.ts'
import { loadMod } from '../../../engine/loader/load-mod.ts'
import { makeMod } from '../../support/cli.ts'
import { draws, openMod, openSource, screenRows, siteOf, siteText } from '../../support/session.ts'

const band = ({ frame }) => siteText(frame, 'AbovePrompt')
const modOf = (top, hooks) => makeMod(`${top}\nexport function register(on) {\n${hooks}\n}`)
const starting = body => `on('session.start', async ($, e, next) => { ${body}; return next(e) })`
const COUNT = "const COUNT = { plugin: 'sample', key: 'count' } as const"

describe('the start', () => {
  const interactive = modOf(
    'let isStarted = false',
    `${starting("if (e.isInteractive) { isStarted = true; await $.command.register({ name: 'go', description: 'Go' }) }")}
     ${draws('AbovePrompt', 'isStarted ? <Text>started</Text> : next(e)')}`,
  )

  test.each(['terminal', 'mobile'])('is interactive on %s', async surface => {
    const { opening } = await openMod(interactive, {}, { surface })
    expect([band(opening), opening.frame.remarks.join()]).toEqual(['started', expect.not.stringContaining('isInter')])
  })

  test.each(['desktop', 'vscode'])('is not on %s, which is given as the reason', async surface => {
    const player = await openMod(interactive, {}, { surface })
    const reason = expect.stringMatching(/isInteractive: false.*register\.tsx:3.*session\.attach/)
    expect([player.opening.frame.sites, player.opening.frame.remarks]).toEqual([[], [reason]])
    await expect(player.step({ command: 'go' })).rejects.toMatchObject({ fix: reason })
  })

  test('comes after the terminal’s first drawing', async () => {
    const mod = modOf(
      'let names',
      `${starting("names = ['a', 'b']")}\n${draws('AbovePrompt', '<Text>{names.join()}</Text>')}`,
    )
    const { opening } = await openMod(mod)
    expect([opening.faults, band(opening)]).toMatchObject([[{ reason: expect.stringContaining('TypeError') }], 'a,b'])
    expect((await openMod(mod, {}, { surface: 'desktop' })).opening.faults).toEqual([])
  })

  test('may be awaited by a drawing', async () => {
    const top = 'let finish; const started = new Promise(resolve => (finish = resolve))'
    const hooks = `${starting('await $.clock.sleep(500); finish()')}\n${draws('AbovePrompt', '(await started, <Text>in</Text>)')}`
    const { opening } = await openMod(modOf(top, hooks))
    expect([band(opening), opening.faults]).toEqual(['in', []])
  })
})

test('a module may wait as it loads, but not for ever', async () => {
  const waiting = wait =>
    makeMod(`export async function register(on) { await ${wait}; ${draws('AbovePrompt', '<Text>in</Text>')} }`)
  expect(band((await openMod(waiting('new Promise(done => setTimeout(done, 100))'))).opening)).toBe('in')
  await expect(openMod(waiting('new Promise(() => setInterval(() => {}, 9000))'))).rejects.toThrow(
    'never finished loading',
  )
})

describe('a reload', () => {
  const counting = word =>
    modOf(
      `${COUNT}; let ticks = 0`,
      `${starting(`await $.state.set(COUNT, ((await $.state.get(COUNT)).value ?? 0) + 1)
          $.clock.every(1000, () => { ticks++; $.ui.log('tick'); $.ui.invalidate('ui.render') })
          setInterval(() => $.ui.log('interval'), 1000)`)}
       ${draws('AbovePrompt', `<Text>${word} {(await $.state.get(COUNT)).value} {ticks}</Text>`)}`,
    )

  test('keeps $.state, and drops module variables and timers', async () => {
    const player = await openMod(counting('starts'))
    expect(band(await player.step({ advance: 2000 }))).toBe('starts 1 2')
    expect(band(await player.step({ reload: true }))).toBe('starts 2 0')
    expect((await player.step({ advance: 1000 })).said.map(({ text }) => text)).toEqual(['tick', 'interval'])
  })

  test('takes saved code, and keeps the old when that does not load', async () => {
    const player = await openMod(counting('old'))
    const save = async folder => {
      const mod = await loadMod(folder)
      return player.drive(driver => driver.reload(mod))
    }
    await expect(save(modOf('', "throw new Error('typo')"))).rejects.toThrow('typo')
    expect(band(await player.step({ advance: 1000 }))).toBe('old 1 1')
    expect(band(await save(counting('new')))).toBe('new 2 0')
    expect(band(await player.step({ reload: true }))).toBe('new 3 0')
  })

  test('leaves the other mods running', async () => {
    const other = makeMod(`export function register(on) { ${starting("$.ui.log('other')")} }`, {
      '.claude-plugin/plugin.json': { name: 'other' },
    })
    const player = await openMod(modOf('', starting("$.ui.log('own')")), { with: [other] })
    expect((await player.step({ reload: true })).said).toEqual([{ type: 'log', text: 'own' }])
  })
})

test('/clear empties $.state and the transcript, and does not start the mod again', async () => {
  const hooks = `${starting("await $.state.set(COUNT, 1); $.ui.log('hello')")}
    ${draws('AbovePrompt', "<Text>{(await $.state.get(COUNT)).value ?? 'none'}</Text>")}`
  const cleared = await (await openMod(modOf(COUNT, hooks))).step({ command: 'clear' })
  expect([band(cleared), screenRows(cleared.frame).join()]).toEqual(['none', expect.not.stringContaining('hello')])
})

test.each([{ exit: true }, { command: 'exit' }])('%j ends the session, within its short bound', async step => {
  const hooks = `on('session.end', async ($, e) => { $.ui.log(e.reason); await $.clock.sleep(2000); $.ui.log('late') })
    ${draws('AbovePrompt', '<Text>here</Text>')}`
  const player = await openSource({ hooks })
  const { said, frame } = await player.step(step)
  expect([said.map(({ text }) => text), frame.sites]).toEqual([['prompt_input_exit'], []])
  expect((await player.step({ advance: 5000 })).said).toEqual([])
  await expect(player.step({ command: 'go' })).rejects.toThrow('The session has ended.')
})

describe('a second surface', () => {
  const shared = {
    top: 'let presses = 0',
    hooks: draws(
      'Pane',
      `<Button key="add" label={e.surface + ' ' + presses} onPress={() => { presses++; $.ui.invalidate('ui.render') }} />`,
    ),
  }
  const labels = ({ frame }) => [frame, ...(frame.attached ?? [])].map(each => siteOf(each)?.tree.props.label)

  test('is drawn by the same copy of the mod, and can be acted on', async () => {
    const player = await openSource(shared, {}, { surface: 'desktop' })
    await player.step({ command: 'go' })
    expect(labels(await player.step({ attach: 'mobile' }))).toEqual(['desktop 0', 'mobile 0'])
    const action = await player.act({ type: 'press', site: 'Pane:pane', path: '' }, { from: 'mobile' })
    expect(action.steps).toEqual([{ press: 'add', on: 'desktop', from: 'mobile' }])
    const again = await player.step(action.steps[0])
    expect([labels(again), again.events[0].surface]).toEqual([['desktop 2', 'mobile 2'], 'mobile'])
    expect(labels(await player.step({ detach: 'mobile' }))).toEqual(['desktop 2'])
    await expect(player.step(action.steps[0])).rejects.toThrow('mobile is not attached')
  })

  test('is the story’s own surface too, which shows nothing while it is away', async () => {
    const player = await openSource(shared, {}, { surface: 'mobile' })
    await player.step({ command: 'go' })
    expect(labels(await player.step({ attach: 'mobile' }))).toEqual(['mobile 0'])
    expect((await player.step({ detach: 'mobile' })).frame).toMatchObject({
      sites: [],
      remarks: ['mobile is not attached.'],
    })
    expect(labels(await player.step({ attach: 'mobile' }))).toEqual(['mobile 0'])
  })
})

describe('while a command waits', () => {
  test('its loading state is drawn and validated', async () => {
    const top = `let isLoading = true
      async function go($) { await $.ui.open({ id: 'p' }); await $.clock.sleep(600); isLoading = false; $.ui.invalidate('ui.render') }`
    const hooks = draws('Pane', 'isLoading ? <Text colour="red">loading</Text> : <Text>ready</Text>')
    const { faults, frame } = await (await openSource({ top, hooks })).step({ command: 'go' })
    expect([faults, siteText(frame)]).toMatchObject([[{ kind: 'refused' }], 'ready'])
  })

  test('the session is busy', async () => {
    const hooks = draws('AbovePrompt', '<Text>{String(e.props.isWorking)}</Text>')
    const player = await openSource({ hooks })
    const waiting = await player.step({ command: 'go {"wait":true}' })
    expect([band(waiting), siteOf(waiting.frame, 'Spinner')]).toEqual(['true', expect.anything()])
    const closed = await player.step({ closePane: 'pane' })
    expect([band(closed), siteOf(closed.frame, 'Spinner')]).toEqual(['false', undefined])
  })
})

describe('a fault names the hook and the line of', () => {
  const faultsOf = async (body, hooks) =>
    (await (await openSource({ top: `async function go($) {\n${body}\n}`, hooks })).step({ command: 'go' })).faults

  test('a rejection that nothing handles', async () => {
    expect(await faultsOf('void (async () => missing.value)()')).toMatchObject([
      {
        kind: 'unhandled',
        event: 'command.run',
        reason: expect.stringContaining('ReferenceError'),
        place: { line: 2 },
      },
    ])
  })

  test('a $ call that fails and is not awaited', async () => {
    expect(await faultsOf("void $.fs.read('nowhere')")).toMatchObject([
      { kind: 'unhandled', event: 'command.run', place: { file: expect.stringContaining('register.tsx') } },
    ])
  })

  test.each(['', '$.clock.every(500, () => {})'])('a hook that never answers (%s)', async ticking => {
    expect(await faultsOf(`${ticking}; await new Promise(() => {})`)).toMatchObject([
      { kind: 'hook-failed', event: 'command.run', fix: expect.stringContaining('never answered'), place: { line: 6 } },
    ])
  })

  test.each(['await $.clock.sleep(60_000)', 'for (;;) await $.clock.sleep(500)', 'for (;;) await $.clock.sleep(700)'])(
    'a hook that sleeps past its budget (%s)',
    async body => {
      expect(await faultsOf(body)).toMatchObject([{ event: 'command.run', fix: NEVER_ANSWERED, place: { line: 6 } }])
    },
  )

  test('a drawing that never answers', async () => {
    expect(await faultsOf("await $.ui.open({ id: 'p' })", draws('Pane', 'new Promise(() => {})'))).toMatchObject([
      { kind: 'hook-failed', component: 'Pane', place: { line: 8 } },
    ])
  })
})

describe('a hook that waits on a promise of its own', () => {
  const confirming = {
    top: `let confirm
      async function go($) { await $.ui.open({ id: 'p' }); await new Promise(resolve => (confirm = resolve)); $.ui.log('sure') }`,
    hooks: draws('Pane', '<Button key="yes" label="Yes" onPress={() => confirm()} />'),
  }

  test('is left for the person when the mod has a control on screen', async () => {
    const player = await openSource(confirming)
    expect((await player.step({ command: 'go' })).faults).toEqual([])
    expect((await player.step({ press: 'yes' })).said).toEqual([{ type: 'log', text: 'sure' }])
    expect((await player.step({ advance: 60_000 })).faults).toEqual([])
  })

  test('fails at once when no control could settle it', async () => {
    const player = await openSource({ ...confirming, top: confirming.top.replace('(confirm = resolve)', '{}') })
    expect((await player.step({ command: 'go' })).faults).toMatchObject([{ kind: 'hook-failed', event: 'command.run' }])
  })

  test('still runs out of time', async () => {
    const player = await openSource(confirming)
    await player.step({ command: 'go' })
    expect((await player.step({ advance: 40_000 })).faults).toMatchObject([{ event: 'command.run' }])
  })
})

describe('a sleep is no fault', () => {
  test('in a hook that polls until a control is worked', async () => {
    const player = await openSource({
      top: `let isSure = false
        async function go($) { await $.ui.open({ id: 'p' }); while (!isSure) await $.clock.sleep(500); $.ui.log('sure') }`,
      hooks: draws('Pane', '<Button key="yes" label="Yes" onPress={() => (isSure = true)} />'),
    })
    expect((await player.step({ command: 'go' })).faults).toEqual([])
    expect(await player.sleepers()).toEqual([{ leftMs: 40_000, hasControls: true }])
    await player.step({ press: 'yes' })
    expect(await player.step({ advance: 500 })).toMatchObject({ faults: [], said: [{ text: 'sure' }] })
  })

  test.each([
    ['in work that outlives its hook', 'void (async () => { for (;;) await $.clock.sleep(1000) })()'],
    ['among others at the same time', 'await Promise.all([1, 2, 3].map(() => $.clock.sleep(30_000)))'],
    [
      'beside a slow call',
      "await Promise.race([$.clock.sleep(120_000), $.process.run(['slow'], { timeoutMs: 60_000 })]); await $.clock.sleep(10)",
    ],
  ])('%s', async (_, body) => {
    const world = { process: [{ argv: ['slow'], delay: 50_000 }] }
    const player = await openSource({ top: `async function go($) { ${body} }` }, { world })
    expect((await player.step({ command: 'go' })).faults).toEqual([])
    expect((await player.step({ advance: 130_000 })).faults).toEqual([])
  })
})

test.each([
  ['ui.key', { key: 'a' }, 51, /after 50 ms/],
  ['session.end', { command: 'clear' }, 1501, /after 1500 ms/],
  ['session.end', { exit: true }, 1501, /after 1500 ms/],
  ['ui.render', { command: 'go' }, 31_000, /over 30 s/],
])('a %s hook that a call holds too long at %j is a fault', async (event, step, delay, reason) => {
  const matcher = event === 'ui.render' ? "{ component: 'Pane' }" : '{}'
  const hooks = `on('${event}', ${matcher}, async ($, e, next) => (await $.process.run(['slow'], { timeoutMs: 60_000 }), next(e)))`
  const faultsAfter = async ms => {
    const player = await openSource({ hooks }, { world: { process: [{ argv: ['slow'], delay: ms }] } })
    return (await player.step(step)).faults
  }
  expect(await faultsAfter(delay)).toMatchObject([{ event, reason: expect.stringMatching(reason), place: {} }])
  expect(await faultsAfter(delay * 0.9)).toEqual([])
})

test('a drawing that every invalidation starts afresh is given up on', async () => {
  const top = `async function go($) { await $.ui.open({ id: 'p' }); $.clock.every(1000, () => $.ui.invalidate('ui.render')) }`
  const player = await openSource({ top, hooks: draws('Pane', '(await $.clock.sleep(1500), <Text>late</Text>)') })
  expect((await player.step({ command: 'go' })).faults).toMatchObject([{ kind: 'gave-up' }])
})

test('timers that invalidate faster than the screen is drawn leave out drawings, but never the last', async () => {
  const top = `let ticks = 0
    async function go($) { $.clock.every(5, () => { ticks++; $.ui.invalidate('ui.render') }) }`
  const player = await openSource({ top, hooks: draws('AbovePrompt', '<Text>{ticks}</Text>') })
  await player.step({ command: 'go' })
  const before = (await player.inspect()).redraws
  expect(band(await player.step({ advance: 1000 }))).toBe('200')
  expect((await player.inspect()).redraws - before).toBeLessThan(36)
})
