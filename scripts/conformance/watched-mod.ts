import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { PACKAGE_FOLDER } from '../../app/headless/package-folder.ts'
import type { ClaudeBuild } from '../../app/verify/claude/claude-build.ts'
import { copyMod } from '../../app/verify/claude/copy-mod.ts'
import { openRealTerminal, type RealTerminal, type TerminalOptions } from '../../app/verify/claude/real-terminal.ts'
import { STAND_IN_NAME, writeStandInMod } from '../../app/verify/claude/stand-in-mod.ts'

export type Site = 'Pane' | 'AbovePrompt'
export type Heard = { event: string; id?: string; component?: string; plugin?: string }
export type Render = {
  requestId: string
  props: { placement?: string; bodyColumns: number; maxRows?: number; scroll: { bodyRows: number } }
  viewport: { columns: number; rows: number }
}

/** The project's own mods in the real terminal, with the events that reach them. */
export type WatchedMod = RealTerminal & {
  heard(): Heard[]
  lastRender(site: Site): Render | undefined
}

export async function watchMod(
  build: ClaudeBuild,
  folders: string[],
  window: Omit<TerminalOptions, 'mods'>,
): Promise<WatchedMod> {
  const watcher = readFileSync(join(PACKAGE_FOLDER, 'scripts', 'conformance', 'watcher-hooks.js'), 'utf8')
  const mods = [writeStandInMod(build, watcher), ...folders.map(folder => copyMod(build, folder))]
  const terminal = await openRealTerminal(build, { ...window, mods })
  let events: Heard[] = []

  function heard(): Heard[] {
    try {
      events = JSON.parse(readFileSync(join(terminal.project, 'heard.json'), 'utf8')) as Heard[]
    } catch {
      // Not written yet, or half written: the last reading stands.
    }
    return events
  }

  return {
    ...terminal,
    heard,
    lastRender: site =>
      heard().findLast(
        ({ event, component, plugin }) => event === 'ui.render' && component === site && plugin !== STAND_IN_NAME,
      ) as Render | undefined,
    async command(line) {
      const runs = (): number => heard().filter(({ event }) => event === 'command.run').length
      const before = runs()
      await terminal.command(line)
      await terminal.waitFor(`the result of /${line}`, () => runs() > before)
    },
  }
}
