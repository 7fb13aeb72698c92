import fc from 'fast-check'
import { expect, test } from 'vitest'
import { SURFACES } from '../../../engine/protocol/surface.ts'
import { controlsOf } from '../../../engine/sites/controls.ts'
import { appendSteps } from '../../../engine/steps/join.ts'
import { playOnOthers } from '../../../engine/steps/linked.ts'
import { wholeCell } from '../../../engine/steps/places.ts'
import { formatStory } from '../../../engine/stories/format-story.ts'
import { measureTerminal } from '../../../renderers/terminal/screen/draw-screen.ts'
import { fixture } from '../../support/cli.ts'
import { openMod } from '../../support/session.ts'

const terminalMod = name => fixture('terminal', 'mods', name)
const FORM = [fixture('steps', 'everything'), ['go', 'go', 'go', 'more', 'ask', 'pick', 'toast', 'band']]
const MODS = {
  'a form with links, timers and questions': FORM,
  'that form when it hears every key': [...FORM, { hearsKeys: true }],
  'a scroll hook': [terminalMod('two-columns'), ['columns']],
  'a Client': [terminalMod('client'), ['pad', 'pad full']],
  'a key hook': [terminalMod('keys'), ['keys']],
  'hover styles': [terminalMod('hover'), ['hover']],
  'a scrolling Box': [terminalMod('scroll-box'), ['log']],
}
const KEYS = ['tab', 'tab', 'return', 'return', 'escape', 'up', 'down', 'left', 'end', 'backspace', ' ', 'ctrl+x', 'x']
const TEXTS = ['a', 'b', '1', '/', '한', 'two words']

const pointer = (action, at) => ({ type: 'pointer', action, at })

/** What a person might do to this frame, as its renderer would report it. `random(n)` is below n. */
function gestureOn(frame, random) {
  const any = list => list[random(list.length)]
  const site = any(frame.sites.filter(({ plugins, tree }) => plugins.length > 0 && tree))
  const isTerminal = frame.surface === 'terminal'
  const boxes = site ? measureTerminal(site, frame).boxes : []
  const spot = () => {
    const mark = isTerminal && random(6) === 0 && any(frame.screen.marks)
    if (mark) return { screen: { column: mark.rect.left, row: mark.rect.top } }
    const box = any(boxes) ?? { left: 0, top: 0, columns: 40, rows: 10 }
    const column = box.left + random(Math.min(box.columns, 12))
    const row = Math.max(0, box.top + random(box.rows) - (site?.view.offset ?? 0))
    const { columns, rows } = frame.window
    const inWindow = (left, top) => ({ column: Math.min(left, columns - 0.5), row: Math.min(top, rows - 0.5) })
    if (!isTerminal) return { site: site?.id ?? '', cell: inWindow(column + 0.337, row + 0.5), path: box.path }
    return { screen: wholeCell(inWindow(column + (site?.body.left ?? 0), row + (site?.body.top ?? 0))) }
  }
  const click = (at = spot()) => [pointer('move', at), pointer('down', at), pointer('up', at)]
  const drag = (to = spot()) => [
    pointer('down', spot()),
    pointer('move', spot()),
    pointer('move', to),
    pointer('up', to),
  ]
  const work = () => {
    const control = any(controlsOf(site?.tree))
    if (!control) return click()
    const address = { site: site.id, path: control.path }
    const { type, props } = control.node
    if (type === 'Client') return click()
    if (type === 'Markdown') return [{ type: 'press', ...address, href: 'https://example.com/Foo_(bar)' }]
    if (random(4) === 0) return [{ type: 'focus', ...address }]
    if (type === 'Select') return [{ type: 'select', ...address, value: any(props.options).value }]
    if (type === 'Button') return [{ type: 'press', ...address }]
    const text = site.view.fields[control.path].text + any(TEXTS)
    return [{ type: 'input', ...address, text, isSubmit: random(3) === 0 }]
  }
  const { question, tabs, toasts } = frame
  const chrome = [
    { type: 'blur' },
    { type: 'toggle-band' },
    ...tabs.flatMap(({ id }) => ['show-pane', 'close-pane'].map(type => ({ type, id }))),
    ...toasts.map(toast => ({ type: 'dismiss-toast', ...toast })),
  ]
  if (question && !isTerminal) {
    const option = any(question.options)
    return [question.ticked && random(2) ? { type: 'tick', option } : { type: 'answer', text: option }]
  }
  const keys = () => Array.from({ length: 1 + random(3) }, () => ({ type: 'key', key: any(KEYS) }))
  const typing = () => Array.from({ length: 1 + random(3) }, () => ({ type: 'text', text: any(TEXTS) }))
  const wheel = (at = spot()) => [pointer('move', at), { type: 'wheel', by: any([1, 1, -1, 5]), at }]
  const hover = () => [random(4) ? pointer('move', spot()) : { type: 'pointer-leave' }]
  const resize = () => [
    { type: 'resize', ...(isTerminal ? { columns: 90 + random(80) } : { paneColumns: 30 + random(40) }) },
  ]
  const rare = () => any([drag, resize, () => [any(chrome)]])()
  return any(
    isTerminal
      ? [click, click, click, keys, keys, typing, wheel, hover, rare]
      : [work, work, work, click, keys, wheel, hover, rare],
  )()
}

/** A control's handle is new at every redraw. */
const comparable = frame => JSON.parse(JSON.stringify(frame, (name, value) => (name === 'handle' ? undefined : value)))

const { SEED = 1, SEEDS = 1, RUNS = 100 } = process.env
const cases = Object.keys(MODS).flatMap(name =>
  Array.from({ length: Number(SEEDS) }, (_, index) => [name, Number(SEED) + index]),
)

test.each(cases)('a replay gives each surface of %s the frame that it had (seed %i)', async (name, seed) => {
  const [folder, commands, options] = MODS[name]
  const numbers = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: Number(RUNS) * 30 })
  const random = below => numbers.pop() % Math.max(1, below)
  const open = () => Promise.all(SURFACES.map(surface => openMod(folder, { rows: 24, options }, { surface })))
  const players = await open()
  let steps = []
  const playEverywhere = async step => {
    const played = await playOnOthers([step], undefined, players)
    steps = appendSteps(steps, played)
  }

  await playEverywhere({ command: commands[0] })
  for (let run = 0; run < Number(RUNS); run++) {
    const [choice, player] = [random(12), players[Math.max(0, random(6) - 2)]]
    if (choice === 0) await playEverywhere({ command: commands[random(commands.length)] })
    else if (choice === 1) await playEverywhere({ advance: random(1500) })
    else {
      const isLinked = random(4) > 0
      for (const intent of gestureOn(player.frame(), random)) {
        const action = await player.act(intent, { isLinked })
        steps = appendSteps(steps, await playOnOthers(action.steps, player.surface, players))
      }
    }
  }

  const recorded = [...steps, ...players.flatMap(player => player.restingSteps())]
  const { loaded } = formatStory({ steps: recorded }, '/stories/recorded.stories.json')
  for (const [index, replay] of (await open()).entries()) {
    for await (const { missed } of replay.play(loaded.steps, { missed: 'skip' })) expect(missed).toBeUndefined()
    expect(comparable(replay.frame()), replay.surface).toEqual(comparable(players[index].frame()))
  }
})
