import { setTimeout as sleep } from 'node:timers/promises'
import type { ClaudeBuild } from '../../app/verify/claude/claude-build.ts'
import { BETWEEN_INPUTS_MS, keyBytes } from '../../app/verify/claude/input-bytes.ts'
import { type AppOptions, openRealApp, type Push } from '../../app/verify/claude/real-app.ts'
import { openRealTerminal, type TerminalOptions } from '../../app/verify/claude/real-terminal.ts'
import type { Fields } from '../../engine/protocol/fields.ts'
import { childrenOf } from '../../engine/protocol/node-path.ts'
import type { Tree } from '../../engine/protocol/tree.ts'
import { controlsOf } from '../../engine/sites/controls.ts'
import { characters, parseKey } from '../../engine/sites/keys.ts'
import type { ParsedStep } from '../../engine/steps/kinds.ts'

/** Where a probe runs. `play` resolves once the engine has the step, and may still be at work. */
export type ProbeHost = { play(step: ParsedStep): Promise<void>; close(): Promise<void> }

const PANE = { columns: 48, rows: 30 }
const PHONE_COLUMNS = 40
const DRAW_EVERY_MS = 10

const unknownStep = ({ kind }: ParsedStep): Error => new Error(`A probe has no ${kind} step on this surface`)

export async function terminalHost(build: ClaudeBuild, options: TerminalOptions): Promise<ProbeHost> {
  const terminal = await openRealTerminal(build, options)

  async function send(inputs: string[]): Promise<void> {
    for (const bytes of inputs) {
      terminal.send(bytes)
      await terminal.pause(2 * BETWEEN_INPUTS_MS)
    }
  }

  return {
    async play(step) {
      if (step.kind === 'command') {
        // Typed as it stands, since a probe may listen to the typing.
        await send([`/${step.command}`])
        return terminal.enterCommand(step.command)
      }
      if (step.kind === 'type') return send(characters(step.type))
      if (step.kind === 'key') return send(step.key.split(' ').map(key => keyBytes(parseKey(key) ?? { key }) ?? ''))
      if (step.kind === 'resize' && Array.isArray(step.resize)) return terminal.resize(...step.resize)
      if (step.kind === 'exit') return terminal.exit()
      throw unknownStep(step)
    },
    close: terminal.close,
  }
}

/** An app that shows one pane, in which each child of the root is a row. */
export async function appHost(build: ClaudeBuild, options: Omit<AppOptions, 'onPush'>): Promise<ProbeHost> {
  const { surface } = options
  let panes: Push = {}
  let [offset, isStale] = [0, true]
  let tree: Tree | undefined

  const app = await openRealApp(build, {
    ...options,
    onPush(push) {
      if (push.subtype === 'ui_panes') panes = push
      if (push.subtype === 'ui_scroll') offset = Number(push.offset)
      isStale ||= push.subtype === 'ui_panes' || push.subtype === 'ui_invalidate'
    },
  })
  const site = (on: string = surface): Fields => ({
    surface: on,
    client_id: `${on}-1`,
    component: 'Pane',
    instance_id: panes.shown_id,
  })
  const contentRows = (): number => (tree && childrenOf(tree).length) || 1
  const attach = (on: string) => app.attach(on, { columns: 72, rows: 33, isFullscreen: on !== 'mobile' })

  async function draw(on: string, bodyColumns: number): Promise<Tree | undefined> {
    const pane = panes.panes?.find(({ id }) => id === panes.shown_id)
    const props = { title: pane?.title, isFocused: panes.focused_id === pane?.id, bodyColumns, placement: 'dock' }
    const request = {
      ...site(on),
      props: { ...props, scroll: { offset, bodyRows: PANE.rows }, view: {} },
      content_rows: contentRows(),
    }
    return pane && ((await app.ask('ui_render', request)).tree as Tree)
  }

  async function work(subtype: string, key: string, fields?: Fields): Promise<void> {
    const node = controlsOf(tree).find(control => control.key === key)?.node
    await app.ask(subtype, { ...site(), ...(node && 'press' in node && node.press), key, ...fields })
  }

  async function wheel(by: number): Promise<void> {
    const wanted = Math.max(0, Math.min(contentRows() - PANE.rows, offset + by))
    const reply = await app.ask('ui_scroll', {
      ...site(),
      offset: wanted,
      by,
      body_rows: PANE.rows,
      content_rows: contentRows(),
    })
    offset = Number(reply.offset ?? offset)
  }

  // An app attaches once the mods have started.
  await sleep(1000)
  await attach(surface)
  const timer = setInterval(() => {
    if (!isStale) return
    isStale = false
    draw(surface, PANE.columns).then(
      drawn => (tree = drawn ?? tree),
      () => {},
    )
  }, DRAW_EVERY_MS)

  return {
    async play(step) {
      if (step.kind === 'command') return app.command(step.command)
      if (step.kind === 'press') return work('ui_press', step.press)
      if (step.kind === 'input')
        return work('ui_input', step.input, { kind: step.submit === false ? 'change' : 'submit', value: step.text })
      if (step.kind === 'select') return work('ui_select', step.select, { value: step.value })
      if (step.kind === 'wheel') return wheel(step.wheel)
      if (step.kind === 'attach')
        return attach(step.attach).then(async () => void (await draw(step.attach, PHONE_COLUMNS)))
      if (step.kind === 'detach') return void (await app.ask('ui_detach', { client_id: `${step.detach}-1` }))
      if (step.kind === 'exit') return app.exit()
      throw unknownStep(step)
    },
    close: () => (clearInterval(timer), app.close()),
  }
}
