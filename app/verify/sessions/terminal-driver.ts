import { SITES } from '../../../engine/catalog/sites.ts'
import type { Mark } from '../../../engine/protocol/frame.ts'
import type { Cell } from '../../../engine/protocol/geometry.ts'
import type { ControlIntent, Intent, Spot } from '../../../engine/protocol/intent.ts'
import { nodeAt } from '../../../engine/protocol/node-path.ts'
import type { Deed, Driver } from '../../../engine/session/session-contract.ts'
import { characters, parseKey } from '../../../engine/sites/keys.ts'
import { cellOnElement } from '../../../engine/steps/places.ts'
import {
  AFTER_GESTURE_MS,
  BETWEEN_INPUTS_MS,
  keyBytes,
  mouseBytes,
  pasteBytes,
  WHEEL_TURN_MS,
} from '../claude/input-bytes.ts'
import { type Input, Unplayable } from './script.ts'

/** Other keys with ctrl start an editor, suspend Claude Code or end it. */
const CONTROL_KEYS = 'x a k u w'.split(' ')
const MAX_WHEEL_TICKS = 40
const MAX_TABS = 50
const OUT_OF_VIEW = 'its element is out of view, and only modstage can scroll to it unheard'

/**
 * A driver that does everything with keys and the pointer, as a person has to, and keeps the bytes that a terminal
 * sends for those. So a `press` is a click in both engines.
 */
export function terminalDriver(driver: Driver, inputs: Input[], wheel: { last: number }): Driver {
  const send = (bytes: string, afterMs = BETWEEN_INPUTS_MS): void => void inputs.push({ type: 'bytes', bytes, afterMs })
  const siteOf = (id: string) => driver.frame().sites.find(site => site.id === id)

  async function cellOf(at: Spot): Promise<Cell> {
    const { site } = await driver.locate(at)
    const component = site === undefined ? undefined : siteOf(site)?.component
    if (!('screen' in at) || !driver.frame().window.isFullscreen)
      throw new Unplayable('only a fullscreen terminal has a pointer')
    if (component && SITES[component].region === 'transcript')
      throw new Unplayable('a row of the transcript is in another place there')
    return at.screen
  }

  async function click(screen: Cell): Promise<void> {
    for (const action of ['down', 'up'] as const) await act({ type: 'pointer', action, at: { screen } })
  }

  function clickMark(kind: Mark['kind'], id?: string): Promise<void> {
    const mark = driver.frame().screen?.marks.find(one => one.kind === kind && (id === undefined || one.id === id))
    if (!mark) throw new Unplayable(`no ${kind} mark is on the screen`)
    return click({ column: mark.rect.left + Math.floor(mark.rect.columns / 2), row: mark.rect.top })
  }

  async function clickControl({ site: id, path = '' }: ControlIntent): Promise<void> {
    const site = siteOf(id)
    const node = site?.tree && nodeAt(site.tree, path)
    const found = site && typeof node === 'object' && (await cellOnElement(driver, { site, path, node }, undefined))
    if (!site || !found || !found.isInView) throw new Unplayable(OUT_OF_VIEW)
    await click({ column: site.body.left + found.cell.column, row: site.body.top + found.cell.row })
  }

  async function keys(...names: string[]): Promise<void> {
    for (const key of names) await act({ type: 'key', key })
  }

  async function keyUntil(key: string, isThere: () => boolean): Promise<void> {
    for (let count = 0; !isThere(); count++) {
      if (count === MAX_TABS) throw new Unplayable(`${key} does not get there`)
      await keys(...key.split(' '))
    }
  }

  async function focus({ site, path }: ControlIntent): Promise<void> {
    await keyUntil('ctrl+x tab', () => siteOf(site)?.view.isFocused === true)
    await keyUntil('tab', () => path === undefined || siteOf(site)?.view.ring === path)
  }

  async function work(intent: ControlIntent): Promise<void> {
    const field = () => siteOf(intent.site)?.view.fields[intent.path ?? '']
    if (intent.type === 'press' && intent.href !== undefined)
      throw new Unplayable('a real terminal would open the link')
    if (intent.type === 'press')
      return driver.frame().window.isFullscreen ? clickControl(intent) : focus(intent).then(() => keys('return'))
    await focus(intent)
    if (intent.type === 'input') {
      const typed = (): string => (state => (state?.type === 'Input' ? state.text : ''))(field())
      if (!intent.text.startsWith(typed())) await keyUntil('backspace', () => intent.text.startsWith(typed()))
      for (const text of characters(intent.text.slice(typed().length))) await act({ type: 'text', text })
      if (intent.isSubmit) await keys('return')
    } else if (intent.type === 'select') {
      const node = nodeAt(siteOf(intent.site)!.tree!, intent.path)
      const index =
        typeof node === 'object' && node.type === 'Select'
          ? node.props.options.findIndex(({ value }) => value === intent.value)
          : -1
      await keyUntil('down', () =>
        (state => state?.type === 'Select' && state.isOpen && state.highlighted === index)(field()),
      )
      await keys('return')
    }
  }

  async function turnWheel({ by, at }: Extract<Intent, { type: 'wheel' }>): Promise<void> {
    if (Math.abs(by) > MAX_WHEEL_TICKS) throw new Unplayable(`it is more than ${MAX_WHEEL_TICKS} ticks of the wheel`)
    const bytes = mouseBytes(by > 0 ? 'wheelDown' : 'wheelUp', await cellOf(at))
    for (let tick = 0; tick < Math.abs(by); tick++) {
      send(bytes, by * wheel.last < 0 ? WHEEL_TURN_MS : AFTER_GESTURE_MS)
      wheel.last = by
      await driver.act({ type: 'wheel', by: Math.sign(by), at })
    }
  }

  /** Keeps the bytes of an intent that a terminal can send as it is, and says whether it is one. */
  async function keep(intent: Intent): Promise<boolean> {
    if (intent.type === 'key') {
      const press = parseKey(intent.key)
      const bytes = press && (!press.ctrl || CONTROL_KEYS.includes(press.key)) ? keyBytes(press) : undefined
      if (bytes === undefined) throw new Unplayable(`${intent.key} is not sent to a real terminal`)
      send(bytes)
    } else if (intent.type === 'text') send(/^\P{Cc}$/u.test(intent.text) ? intent.text : pasteBytes(intent.text))
    else if (intent.type === 'pointer') {
      const action = intent.action === 'move' && driver.held().isPointerDown ? 'drag' : intent.action
      send(mouseBytes(action, await cellOf(intent.at)), action === 'down' ? AFTER_GESTURE_MS : undefined)
    } else if (intent.type === 'resize') {
      const { columns, rows } = { ...driver.frame().window, ...intent }
      if (intent.dockColumns !== undefined) throw new Unplayable("it sets the dock's width")
      inputs.push({ type: 'resize', columns, rows })
    } else return false
    return true
  }

  function byHand(intent: Intent): Promise<void> {
    const { question, screen, tabs } = driver.frame()
    const prompt = { column: (screen?.prompt?.left ?? 0) + 4, row: (screen?.prompt?.top ?? 0) + 1 }
    switch (intent.type) {
      case 'wheel':
        return turnWheel(intent)
      case 'press':
      case 'focus':
      case 'input':
      case 'select':
        return work(intent)
      case 'show-pane':
        return clickMark('tab', intent.id)
      case 'close-pane':
        if (tabs.find(({ isShown }) => isShown)?.id === intent.id) return clickMark('close')
        return clickMark('tab', intent.id).then(() => clickMark('close'))
      case 'toggle-band':
        return clickMark('band-toggle')
      case 'blur':
        return click(prompt)
      case 'pointer-leave':
        return act({ type: 'pointer', action: 'move', at: { screen: prompt } }).then(() => {})
      case 'answer': {
        const number = (question?.options.indexOf(intent.text) ?? -1) + 1
        if (number > 0 && !question?.ticked) return keys(String(number))
      }
    }
    throw new Unplayable('modstage does not know which keys do that in a real terminal')
  }

  async function act(intent: Intent): Promise<Deed[]> {
    if (!(await keep(intent))) return byHand(intent).then(() => [])
    return driver.act(intent)
  }

  const refuse = (why: string) => (): never => {
    throw new Unplayable(why)
  }
  return {
    ...driver,
    act,
    reveal: refuse(OUT_OF_VIEW),
    mount: refuse('the real terminal draws a site only when it has cause to'),
    redraw: refuse('the real terminal draws a site only when it has cause to'),
    attach: refuse('no app can attach to a terminal without an account'),
    tellClient: refuse('it speaks to a Client directly'),
    setWindow: refuse("it sets what only an app's window has"),
  }
}
