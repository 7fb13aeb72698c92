import { describe, expect, test } from 'vitest'
import { SURFACES } from '../../../engine/protocol/surface.ts'
import { controlsOf } from '../../../engine/sites/controls.ts'
import { appendSteps } from '../../../engine/steps/join.ts'
import { describeStep } from '../../../engine/steps/kinds.ts'
import { playOnOthers } from '../../../engine/steps/linked.ts'
import { measureTerminal } from '../../../renderers/terminal/screen/draw-screen.ts'
import { fixture } from '../../support/cli.ts'
import { openMod, siteOf, siteText } from '../../support/session.ts'

async function openForm(surface = 'terminal', options = {}) {
  const player = await openMod(fixture('steps', 'everything'), {}, { surface, ...options })
  await player.step({ command: 'go' })
  return player
}
const controlOf = (player, key, nth = 1) =>
  controlsOf(siteOf(player.frame()).tree).filter(control => control.key === key)[nth - 1]

function clickOn(player, key, { nth, row = 0 } = {}) {
  const site = siteOf(player.frame())
  const box = measureTerminal(site, player.frame()).boxes.find(({ path }) => path === controlOf(player, key, nth).path)
  const at = { screen: { column: site.body.left + box.left + 2, row: site.body.top + box.top + row } }
  return ['move', 'down', 'up'].map(action => ({ type: 'pointer', action, at }))
}

async function record(player, intents, others = []) {
  let steps = []
  for (const intent of intents) {
    const action = await player.act(intent, { isLinked: true })
    steps = appendSteps(steps, await playOnOthers(action.steps, player.surface, others))
  }
  return steps
}

describe('an action is recorded by what it meant', () => {
  test('typing in the terminal fills the Input on every surface', async () => {
    const [terminal, ...others] = await Promise.all(SURFACES.map(surface => openForm(surface)))
    const typing = [...'milk'].map(text => ({ type: 'text', text }))
    const steps = await record(
      terminal,
      [...clickOn(terminal, 'draft'), ...typing, ...clickOn(terminal, 'add')],
      others,
    )
    expect(steps.filter(({ on }) => !on)).toEqual([{ type: 'milk', into: 'draft' }, { press: 'add' }])
    for (const player of [terminal, ...others]) expect(siteText(player.frame())).toContain('item milk')
  })

  test('a click on an option, on a link and on the third of several Buttons with one label', async () => {
    const player = await openForm()
    await record(player, clickOn(player, 'size'))
    expect(await record(player, clickOn(player, 'size', { row: 2 }))).toEqual([{ select: 'size', value: 'large' }])
    expect(await record(player, clickOn(player, 'notes'))).toEqual([
      { press: 'notes', link: 'https://example.com/Foo_(bar)' },
    ])
    expect(await record(player, clickOn(player, 'Delete', { nth: 3 }))).toEqual([{ press: 'Delete', nth: 3 }])
    expect(siteText(player.frame()).match(/item \w/g)).toEqual(['item a', 'item b'])
  })

  test('a key that a ui.key hook heard stays a key in the terminal', async () => {
    const player = await openMod(fixture('steps', 'everything'), { options: { hearsKeys: true } })
    await player.step({ command: 'go' })
    await record(player, clickOn(player, 'note'))
    expect((await player.act({ type: 'text', text: 'a' }, { isLinked: true })).steps).toEqual([
      { type: 'a', on: 'terminal' },
      { type: 'a', into: 'note', on: ['desktop', 'vscode', 'mobile'] },
    ])
  })

  test('a Button that one surface draws belongs to that surface', async () => {
    const players = await Promise.all(['desktop', 'terminal', 'vscode', 'mobile'].map(surface => openForm(surface)))
    const press = { type: 'press', site: 'Pane:form', path: controlOf(players[0], 'desktop').path }
    expect(await record(players[0], [press], players)).toEqual([{ press: 'desktop', on: 'desktop' }])
  })

  test('a command typed at the prompt is a command, and one that does not exist stays there', async () => {
    const player = await openForm()
    const enter = { type: 'key', key: 'return' }
    expect((await record(player, [{ type: 'text', text: '/more' }, enter])).at(-1)).toEqual({ command: 'more' })
    expect((await record(player, [{ type: 'text', text: '/mare' }, enter])).at(-1)).toEqual({
      key: 'return',
      on: 'terminal',
    })
    expect(player.frame()).toMatchObject({
      prompt: { text: '/mare' },
      remarks: ['No command is named /mare. Did you mean "more"?'],
    })
    expect((await player.step({ key: 'backspace' })).frame.remarks).toEqual([])
    await expect(player.step({ command: 'mare' })).rejects.toThrow('/mare')
    expect((await player.step({ advance: 0 })).frame.prompt.text).toBe('/mar')
  })

  test('ten ticks of the wheel stay ten', () => {
    const ticks = Array.from({ length: 10 }, () => ({ wheel: 1, at: [1, 1], on: 'terminal' }))
    expect(appendSteps([], ticks)).toEqual(ticks)
  })
})

describe('the player', () => {
  const steps = [{ press: 'add' }, { press: 'ad' }, { press: 'desktop', on: ['desktop'] }, { press: 'add' }]
  async function outcomes(player, policy) {
    const seen = []
    for await (const { count, missed, outcome } of player.play(steps, policy))
      seen.push([count, missed?.fix ?? outcome.events.length])
    return seen
  }

  test('fails, stops or goes on at a step that cannot be played', async () => {
    const player = await openForm()
    await expect(outcomes(player)).rejects.toThrow('Step 2 of "test" cannot be played. No Button on terminal has')
    expect(await outcomes(player, { missed: 'stop' })).toEqual([[1, 1]])
    expect(await outcomes(player, { missed: 'skip' })).toEqual([
      [1, 1],
      [2, 'Did you mean "add"?'],
      [3, 0],
      [4, 1],
    ])
  })

  test('throws the reason of its signal', async () => {
    const controller = new AbortController()
    const playing = (await openForm('terminal', { signal: controller.signal })).play(steps)
    await playing.next()
    controller.abort(new Error('saved again'))
    await expect(playing.next()).rejects.toThrow('saved again')
  })

  test.each(['terminal', 'desktop'])('checks expectations on %s', async surface => {
    const player = await openForm(surface)
    await player.step({ focus: { key: 'note' } })
    await player.step({ wheel: 2 })
    const met = { text: 'Delete  item b', noText: 'item d', key: 'add', noKey: 'undo', focused: 'note', offset: 2 }
    await player.step({ expect: met })
    const unmet = { text: 'item d', noText: 'item b', key: 'undo', noKey: 'add', focused: false, offset: 0 }
    for (const [field, value] of Object.entries(unmet))
      await expect(player.step({ expect: { ...met, [field]: value } }), field).rejects.toThrow(/^Expected .* on/)
  })

  test('presses a link by its text, whatever its address holds', async () => {
    const { events } = await (await openForm()).step({ click: { text: 'the page' } })
    expect(events).toMatchObject([{ link: { href: 'https://example.com/Foo_(bar)' } }])
  })

  test.each(['terminal', 'mobile'])('refuses a mistaken step on %s', async surface => {
    const player = await openForm(surface)
    const refusal = step =>
      player.step(step).then(
        () => 'played',
        ({ message, fix }) => `${message} ${fix}`,
      )
    expect(await refusal({ click: [500, 2] })).toContain('outside the window')
    expect(await refusal({ wheel: 1, at: [2, 90] })).toContain('outside the window')
    expect(await refusal({ click: { site: 'Pane:form', cell: [400, 1] } })).toContain('outside the window')
    expect(await refusal({ hover: { key: 'Delete', cell: [1, 300] } })).toContain('outside the window')
    expect(await refusal({ click: [-1000, -1000] })).toBe('played')
    expect(await refusal({ press: 'Delete', nth: 4 })).toContain('The last one has nth: 3')
    expect(await refusal({ closePane: 'from' })).toContain('Did you mean "form"?')
  })
})

test('a step is described in a few words', () => {
  const steps = [{ command: 'go' }, { event: 'turn.start', input: {} }, { wheel: 3, at: [5, 2], on: 'terminal' }]
  expect(steps.map(describeStep)).toEqual(['/go', 'event turn.start', 'wheel 3 at 5,2 on terminal'])
})
