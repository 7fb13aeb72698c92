import { findMods } from '../../engine/loader/find-mods.ts'
import { loadMod } from '../../engine/loader/load-mod.ts'
import { serve } from './http/serve.ts'
import { tokenFor } from './http/token.ts'
import { connectPage } from './page-link.ts'
import { createProject, type ProjectOptions } from './project.ts'
import { troubleOf } from './trouble.ts'
import { Workbench } from './workbench/workbench.ts'

export type Previewer = {
  url: string
  port: number
  /** The folder of each mod that is served. */
  mods: string[]
  hasPage(): boolean
  close(): Promise<unknown>
}

/** Serves the previewer. Each open page has a workbench of its own. */
export async function startPreviewer({ port, ...options }: ProjectOptions & { port: number }): Promise<Previewer> {
  const mods = findMods(options.path)
  const project = createProject(options)
  const workbenches = new Set<Workbench>()
  const server = await serve({
    port,
    token: tokenFor(options.path),
    onSocket(socket) {
      const workbench = new Workbench(project, connectPage(socket))
      workbenches.add(workbench)
      socket.on('close', () => void workbench.close().then(() => workbenches.delete(workbench)))
    },
  })

  // A mod that does not load says so before any page is open, and one that does is bundled by then.
  loadMod(mods[0] ?? options.path).catch(error => project.onTrouble(troubleOf(error)))

  return {
    url: server.url,
    port: server.port,
    mods,
    hasPage: () => workbenches.size > 0,
    close: () => Promise.all([server.close(), ...[...workbenches].map(workbench => workbench.close())]),
  }
}
