import { setTimeout as sleep } from 'node:timers/promises'
import type { RenderRequest } from '../../../engine/host/host-contract.ts'
import type { Fields } from '../../../engine/protocol/fields.ts'
import type { Tree } from '../../../engine/protocol/tree.ts'
import { controlsOf } from '../../../engine/sites/controls.ts'
import type { ClaudeBuild } from '../claude/claude-build.ts'
import { screenText } from '../claude/emulator.ts'
import { type AppOptions, openRealApp, type Push } from '../claude/real-app.ts'
import { openRealTerminal, type TerminalOptions } from '../claude/real-terminal.ts'
import { siteKey } from './observation.ts'
import { type Input, Unplayable } from './script.ts'

const OPEN_REQUEST_MS = 1000

/** The real engine, in a terminal or under an app. */
export type RealSession = {
  send(input: Input): Promise<void>
  /** An app asks for the sites that are new, changed or out of date. The terminal draws by itself. */
  draw(sites: RenderRequest[]): void
  close(): Promise<void>
}

export async function terminalSession(build: ClaudeBuild, options: TerminalOptions): Promise<RealSession> {
  const terminal = await openRealTerminal(build, options)
  return {
    async send(input) {
      if (input.type === 'command') await terminal.command(input.line)
      else if (input.type === 'resize') terminal.resize(input.columns, input.rows)
      else if (input.type === 'exit') await terminal.exit()
      else if (input.type === 'bytes') {
        await terminal.pause(input.afterMs)
        // No hook can stop what is typed after a `!`.
        const isShell = input.bytes === '\r' && screenText(terminal.screen).some(row => row.startsWith('!'))
        if (isShell) throw new Unplayable('Enter would run a shell command')
        terminal.send(input.bytes)
      }
    },
    draw() {},
    close: terminal.close,
  }
}

export async function appSession(build: ClaudeBuild, options: Omit<AppOptions, 'onPush'>): Promise<RealSession> {
  const asked = new Map<string, string>()
  const trees = new Map<string, Tree>()
  /** Undefined once the story has mounted a pane that the mod never opened. */
  let open: Set<unknown> | undefined = new Set()

  function onPush({ subtype, instances, panes = [] }: Push): void {
    if (subtype === 'ui_panes' && open) open = new Set(panes.map(({ id }) => id))
    if (subtype !== 'ui_invalidate') return
    if (!instances) return asked.clear()
    for (const { surface, component, instance_id } of instances)
      asked.delete([surface, component, instance_id].join(' '))
  }
  const app = await openRealApp(build, { ...options, onPush, isAsked: true })

  /** A request stays open while its hooks wait, and one that fails shows in what the mod never hears. */
  async function ask(subtype: string, fields: Fields): Promise<void> {
    await Promise.race([app.ask(subtype, fields).catch(() => {}), sleep(OPEN_REQUEST_MS, undefined, { ref: false })])
  }

  function draw(sites: RenderRequest[]): void {
    const isOpen = ({ component, requestId }: RenderRequest): boolean =>
      component !== 'Pane' || !open || open.has(requestId)
    const shown = new Map(sites.filter(isOpen).map(request => [siteKey(request), request]))
    for (const key of asked.keys()) if (!shown.has(key)) asked.delete(key)
    for (const [key, { surface, component, requestId, props, viewport }] of shown) {
      const site =
        component === 'Backdrop'
          ? { component: 'Theme', instance_id: 'backdrop' }
          : { component, instance_id: requestId }
      const request = { surface, client_id: `${surface}-1`, ...site, props, viewport, on_screen: props.onScreen }
      if (asked.get(key) === JSON.stringify(request)) continue
      asked.set(key, JSON.stringify(request))
      app.ask('ui_render', request).then(
        ({ tree }) => trees.set(key, tree as Tree),
        () => {},
      )
    }
  }

  return {
    async send(input) {
      if (input.type === 'command') app.command(input.line)
      else if (input.type === 'attach') await app.attach(input.surface, input.viewport)
      else if (input.type === 'request') await ask(input.subtype, input.fields)
      else if (input.type === 'answer') app.answer(input.text)
      else if (input.type === 'redraw') asked.clear()
      // Only the terminal watches a mod's files.
      else if (input.type === 'reload') await app.ask('reload_plugins')
      else if (input.type === 'mount') open = undefined
      else if (input.type === 'exit') await app.exit()
      else if (input.type === 'control') {
        const { node } = controlsOf(trees.get(input.site)).filter(({ key }) => key === input.key)[input.nth] ?? {}
        await ask(input.subtype, { ...input.fields, ...(node && 'press' in node && node.press), key: input.key })
      }
    },
    draw,
    close: app.close,
  }
}
