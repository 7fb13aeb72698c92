import { basename, resolve } from 'node:path'
import { findMods } from '../../engine/loader/find-mods.ts'
import { loadMod } from '../../engine/loader/load-mod.ts'
import { isFile } from '../../engine/loader/read-text.ts'
import type { LogEntry } from '../../engine/protocol/log.ts'
import { SAMPLE_TRANSCRIPT } from '../../engine/protocol/story.ts'
import type { Grants } from '../../engine/world/world-contract.ts'
import { paint } from '../output/colors.ts'
import { describeProblem, safeText } from '../output/describe-problem.ts'
import { misuse } from '../cli/read-flags.ts'
import { tuneForBursts } from '../headless/tune-for-bursts.ts'
import { serve } from './http/serve.ts'
import { tokenFor } from './http/token.ts'
import type { Trouble } from '../wire/messages.ts'
import { openBrowser } from './open-browser.ts'
import { connectPage } from './page-link.ts'
import { createProject } from './project.ts'
import { troubleOf } from './trouble.ts'
import { Workbench } from './workbench/workbench.ts'

export type PreviewOptions = {
  /** A mod, a folder of mods or a marketplace. */
  path: string
  port: number
  opensBrowser: boolean
  transcript?: string
  story?: string
  grants: Grants
  onLog(entry: LogEntry): void
}

/** A page that was left open reconnects within this time, and then no second one is needed. */
const RECONNECT_MS = 600
const LAST_MS = 200
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const

function findTranscript(name: string | undefined): string | undefined {
  if (name === undefined) return undefined
  if (isFile(name)) return resolve(name)
  if (name === SAMPLE_TRANSCRIPT) return name
  throw misuse(`--transcript ${name} is not a file`, 'Name a .jsonl transcript of Claude Code.')
}

/** Each open page meets the same trouble, and it is printed once. */
function troublePrinter(): (trouble: Trouble) => void {
  let last: string | undefined
  return trouble => {
    const text = describeProblem(trouble)
    if (text !== last) console.error(`${paint(['red', 'bold'], 'error:', process.stderr)} ${text}`)
    last = text
  }
}

const interrupted = (): Promise<void> =>
  new Promise(done => {
    const stop = (): void => {
      for (const signal of SIGNALS) process.off(signal, stop)
      done()
    }
    for (const signal of SIGNALS) process.on(signal, stop)
  })

/** Serves the previewer until the process is told to stop. Each open page has a workbench of its own. */
export async function preview({ port, opensBrowser, transcript, ...options }: PreviewOptions): Promise<void> {
  tuneForBursts()
  const { path } = options
  const mods = findMods(path)
  const project = createProject({
    ...options,
    transcript: findTranscript(transcript),
    onTrouble: troublePrinter(),
  })
  const workbenches = new Set<Workbench>()
  const server = await serve({
    port,
    token: tokenFor(path),
    onSocket(socket) {
      const workbench = new Workbench(project, connectPage(socket))
      workbenches.add(workbench)
      socket.on('close', () => void workbench.close().then(() => workbenches.delete(workbench)))
    },
  })

  const stopped = interrupted()
  const subject = mods.length === 1 ? safeText(basename(mods[0] ?? path)) : `${mods.length} mods`
  const moved = port === 0 || server.port === port ? '' : ` Port ${port} was busy.`
  console.log(`${paint('bold', 'modstage')} is showing ${subject} at\n\n  ${paint('cyan', server.url)}\n`)
  console.log(paint('dim', `Save a file to reload. Ctrl+C stops.${moved}`))
  const opening = setTimeout(() => opensBrowser && workbenches.size === 0 && openBrowser(server.url), RECONNECT_MS)

  // A mod that does not load says so before any page is open, and one that does is bundled by then.
  loadMod(mods[0] ?? path).catch(error => project.onTrouble(troubleOf(error)))

  await stopped
  clearTimeout(opening)
  await Promise.all([server.close(), ...[...workbenches].map(workbench => workbench.close())])
  // A comparison of snapshots may still be running. Its browser and its mods end with this process.
  setTimeout(() => process.exit(), LAST_MS).unref()
}
