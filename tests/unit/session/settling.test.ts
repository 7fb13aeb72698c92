import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test, vi } from 'vitest'
import { makeFolder } from '../../support/cli.ts'
import { draws, openSource, screenRows, siteOf, siteText } from '../../support/session.ts'

const SHOWS_SAID = draws('AbovePrompt', '<Text>{said}</Text>')
const saying = body => ({
  top: `let said = 'nothing'
    async function go($, e) { ${body}; $.ui.invalidate('ui.render') }`,
  hooks: SHOWS_SAID,
})
const said = ({ frame }) => siteText(frame, 'AbovePrompt')

test('a call that nobody awaits has ended by the time that the step has', async () => {
  const session = await openSource(
    saying(
      "void $.store.set('a', 'late').then(() => $.store.get('a')).then(text => { said = text; $.ui.invalidate('ui.render') })",
    ),
  )
  expect(said(await session.step({ command: 'go' }))).toBe('late')
})

test('a question parks its hook until it is answered or dismissed', async () => {
  const session = await openSource(
    saying("said = await $.ui.ask('How?', ['Bold', 'Careful']).catch(() => 'dismissed')"),
  )
  const asked = await session.step({ command: 'go' })
  expect(asked.frame.question).toMatchObject({ plugin: 'sample', text: 'How?', options: ['Bold', 'Careful'] })
  expect(screenRows(asked.frame)).toContain('  ❯ 1. Bold')
  expect(said(await session.step({ key: 'down return' }))).toBe('Careful')
  await session.step({ command: 'go' })
  expect(said(await session.step({ answer: 'In my own words' }))).toBe('In my own words')
  await session.step({ command: 'go' })
  expect(screenRows((await session.step({ type: 'take 2' })).frame)).toContain('  ❯ take 2')
  expect(said(await session.step({ key: 'return' }))).toBe('take 2')
  await session.step({ command: 'go' })
  const dismissed = await session.step({ key: 'escape' })
  expect([said(dismissed), dismissed.frame.question]).toEqual(['dismissed', undefined])
})

test('a hook on AskUserQuestion draws above the question, which is not drawn twice', async () => {
  const heading = draws('AskUserQuestion', '<Box flexDirection="column"><Text>Take care</Text>{await next(e)}</Box>')
  const session = await openSource({ ...saying("await $.ui.ask('How?')"), hooks: heading })
  const screen = screenRows((await session.step({ command: 'go' })).frame).join('\n')
  expect(screen.match(/Take care|How\?/g)).toEqual(['Take care', 'How?'])
  expect(siteOf((await session.step({ key: '1' })).frame, 'AskUserQuestion')).toBeUndefined()
})

test('an open that waits resolves when the person closes the pane', async () => {
  const session = await openSource(
    saying("said = (await $.ui.open({ id: 'pick', wait: true, focus: true })).origin.kind"),
  )
  expect(said(await session.step({ command: 'go' }))).toBe('nothing')
  expect(said(await session.step({ key: 'ctrl+x x' }))).toBe('person')
})

test('a drawing that asks for another for ever is a fault, and the session goes on', async () => {
  const session = await openSource({
    top: 'let n = 0',
    hooks: draws('Pane', "($.ui.invalidate('ui.render'), <Text>{n++}</Text>)"),
  })
  const { faults, frame } = await session.step({ command: 'go' })
  expect(faults).toMatchObject([{ kind: 'redraw-loop', plugin: 'sample', component: 'Pane' }])
  expect(siteOf(frame).tree).toBeDefined()
  expect((await session.step({ key: 'ctrl+x tab ctrl+x x' })).frame.tabs).toEqual([])
})

test('a drawing that waits on the clock is waited for', async () => {
  const session = await openSource({ hooks: draws('AbovePrompt', '(await $.clock.sleep(500), <Text>late</Text>)') })
  expect(said(session.opening)).toBe('late')
})

test('a toast leaves on the virtual clock, and a frame with no change is the same object', async () => {
  const session = await openSource(saying("$.ui.toast('Saved'); $.ui.status('busy')"))
  const { frame } = await session.step({ command: 'go' })
  expect(screenRows(frame).join('\n')).toMatch(/│ Saved +│.*⚠ sample: busy/s)
  expect((await session.step({ advance: 3999 })).frame).toBe(frame)
  expect((await session.step({ advance: 1 })).frame.toasts).toEqual([])
})

test.each([
  ['one that asks for the bar waits its turn', { place: 'bar' }, ['1', '3', undefined]],
  ['one that is put there replaces the last', {}, ['sample: 3', undefined, undefined]],
])('of toasts on the main screen, %s', async (_, options, expected) => {
  const toasts = `for (const text of '123') $.ui.toast(text, ${JSON.stringify(options)})`
  const session = await openSource(saying(toasts), { fullscreen: false })
  const shown = []
  for (const step of [{ command: 'go' }, { advance: 7999 }, { advance: 1 }])
    shown.push((await session.step(step)).frame.toasts[0]?.text)
  expect(shown).toEqual(expected)
})

test.each([
  ['prompt.submit', 'inline'],
  ['turn.start', undefined],
])('on a narrow terminal, the seat of a pane that a %s hook opens is %s', async (event, seat) => {
  const hooks = `on('${event}', async ($, e, next) => (await $.ui.open({ id: 'p' }), next(e)))`
  const session = await openSource({ hooks }, { columns: 100 })
  expect(siteOf((await session.step({ prompt: 'Hello' })).frame)?.seat).toBe(seat)
})

test('a pane that holds toasts keeps them, and their time, until it closes', async () => {
  const session = await openSource(
    saying("await $.ui.open({ id: 'ask', holdToasts: true, focus: true }); $.ui.toast('Saved')"),
  )
  await session.step({ command: 'go' })
  expect((await session.step({ advance: 10_000 })).frame.toasts).toEqual([])
  expect((await session.step({ key: 'ctrl+x x' })).frame.toasts).toEqual([{ plugin: 'sample', text: 'Saved' }])
})

test('a pane that a timer opens waits for 144 columns, and says so', async () => {
  const session = await openSource(saying("$.clock.after(10, () => $.ui.open({ id: 'late' }))"), { columns: 120 })
  await session.step({ command: 'go' })
  const { frame } = await session.step({ advance: 10 })
  expect([siteOf(frame), frame.remarks]).toEqual([undefined, [expect.stringMatching(/144 columns.*has 120/)]])
  expect(siteOf((await session.step({ resize: [144, 40] })).frame).seat).toBe('dock')
})

test('a blit repaints a Raster without asking the hook again', async () => {
  const top = `const cell = text => new Uint8Array(new Uint32Array([text.charCodeAt(0), 0xffffff, 0]).buffer).toBase64()
    async function paint($, cells) {
      const { deny } = await $.ui.blit({ requestId: 'above-prompt', key: 'art', cells: cells || cell('b') })
      if (deny) $.ui.toast(deny)
    }`
  const hooks = `${draws('AbovePrompt', `<Raster key="art" columns={1} rows={1} cells={cell('a')} />`)}
    on('prompt.suggest', async ($, e) => (await paint($, e.text), { isShown: false }))`
  const session = await openSource({ top, hooks })
  const paint = text => session.step({ event: 'prompt.suggest', input: { text } })
  const { redraws } = await session.inspect()
  expect([said(session.opening), said(await paint(''))]).toEqual(['a', 'b'])
  const denied = await paint('!!!!!!!!!!!!!!!!')
  expect([said(denied), denied.frame.toasts[0].text]).toEqual(['b', expect.stringContaining('cells')])
  expect((await session.inspect()).redraws).toBe(redraws)
})

test('a mod that never returns is stopped, and later steps still resolve', async () => {
  const session = await openSource(saying('for (;;);'))
  const { faults, frame } = await session.step({ command: 'go' })
  expect(faults).toMatchObject([{ kind: 'stopped' }])
  expect(siteOf(frame, 'AbovePrompt').fault.kind).toBe('stopped')
  expect((await session.step({ key: 'tab' })).events).toEqual([])
})

test('a granted stream that outlasts its step brings a frame of its own when it ends', async () => {
  const cwd = makeFolder()
  const script =
    'const wait = setInterval(() => fs.existsSync("stop") && (console.log("ended"), clearInterval(wait)), 50)'
  const top = `let state = 'running'
    async function watch($) {
      for await (const { text } of $.process.spawn({ argv: ${JSON.stringify([process.execPath, '-e', script])} })) state = text.trim()
      $.ui.invalidate('ui.render')
    }
    function go($) { void watch($) }`
  const shown = []
  const onFrame = frame => shown.push(siteText(frame, 'AbovePrompt'))
  const grants = { cwd, allow: ['process'], recorded: new Map() }
  const session = await openSource(
    { top, hooks: draws('AbovePrompt', '<Text>{state}</Text>') },
    {},
    { grants, onFrame },
  )
  await session.step({ command: 'go' })
  expect(shown.at(-1)).toBe('running')
  writeFileSync(join(cwd, 'stop'), '')
  await expect.poll(() => shown.at(-1), { timeout: 20_000 }).toBe('ended')
})

describe('with nobody watching, a granted stream', () => {
  function openStreaming(script) {
    const top = `let state = 'loading'
      async function go($) {
        for await (const { text } of $.process.spawn({ argv: ${JSON.stringify([process.execPath, '-e', script])} })) state = text.trim()
        $.ui.invalidate('ui.render')
      }`
    const grants = { allow: ['process'], recorded: new Map() }
    return openSource({ top, hooks: draws('AbovePrompt', '<Text>{state}</Text>') }, {}, { grants })
  }

  test('is waited for to its end', async () => {
    const session = await openStreaming('setTimeout(() => console.log("finished"), 2500)')
    const outcome = await session.step({ command: 'go' })
    expect([said(outcome), outcome.faults]).toEqual(['finished', []])
  })

  test('that never ends is a fault', async () => {
    const session = await openStreaming('setInterval(() => {}, 1000)')
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
    const hurry = setInterval(() => vi.advanceTimersByTime(2000), 20)
    const { faults } = await session.step({ command: 'go' }).finally(() => {
      clearInterval(hurry)
      vi.useRealTimers()
    })
    expect(faults).toMatchObject([{ kind: 'gave-up', message: expect.stringContaining('has not ended after 30 s') }])
  })
})

test('a hook on a site that is newer than we know is remarked on, with the version', async () => {
  const session = await openSource({ hooks: draws('Pain', '<Text>hi</Text>') })
  expect(session.frame().remarks).toEqual([expect.stringMatching(/^sample .*"Pain".*2\.1\.358.*Pane/)])
})
