import { basename, resolve } from 'node:path'
import { isFile } from '../../../engine/loader/read-text.ts'
import { SAMPLE_TRANSCRIPT } from '../../../engine/protocol/story.ts'
import { paint } from '../../output/colors.ts'
import { openDebugLog } from '../debug-log.ts'
import { describeProblem, safeText } from '../../output/describe-problem.ts'
import type { Trouble } from '../../wire/messages.ts'
import type { Command } from '../command.ts'
import { DEBUG_FLAGS, WORLD_FLAGS } from '../common-flags.ts'
import { misuse, readGrants, textFlag, wholeNumberFlag } from '../read-flags.ts'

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

/** The URL is printed too, so a machine with no desktop loses nothing. */
const openBrowser = (url: string): void => void import('open').then(({ default: open }) => open(url)).catch(() => {})

export const command: Command = {
  usage: 'preview [mod]',
  summary: 'Show the mod on all four surfaces in a browser, and reload it on each save',
  flags: [
    ['--port <number>', 'The port to serve on, or the next free one (default: 4747; 0 for any)'],
    ['--no-open', 'Print the URL, and do not open a browser'],
    ['--story <name>', 'The story to open first'],
    ['--transcript <file>', "Replay this conversation in place of each story's own"],
    ...WORLD_FLAGS,
    ...DEBUG_FLAGS,
  ],
  examples: [
    'modstage my-mod',
    'modstage my-mod --cwd . --allow process',
    'modstage my-mod --transcript session.jsonl',
  ],
  async run([mod = '.'], flags) {
    const options = {
      path: resolve(mod),
      port: wholeNumberFlag(flags, 'port', [0, 65_535]) ?? 4747,
      story: textFlag(flags, 'story'),
      transcript: findTranscript(textFlag(flags, 'transcript')),
      grants: readGrants(flags),
      onLog: openDebugLog(flags),
      onTrouble: troublePrinter(),
    }
    const { startPreviewer } = await import('../../server/preview.ts')
    const { url, port, mods, hasPage, close } = await startPreviewer(options)
    const stopped = interrupted()

    const subject = mods.length === 1 ? safeText(basename(mods[0] ?? mod)) : `${mods.length} mods`
    const moved = options.port === 0 || port === options.port ? '' : ` Port ${options.port} was busy.`
    console.log(`${paint('bold', 'modstage')} is showing ${subject} at\n\n  ${paint('cyan', url)}\n`)
    console.log(paint('dim', `Save a file to reload. Ctrl+C stops.${moved}`))
    const opensBrowser = flags['noOpen'] !== true && !process.env['CI'] && process.env['BROWSER'] !== 'none'
    const opening = setTimeout(() => opensBrowser && !hasPage() && openBrowser(url), RECONNECT_MS)

    await stopped
    clearTimeout(opening)
    await close()
    // A comparison of snapshots may still be running. Its browser and its mods end with this process.
    setTimeout(() => process.exit(), LAST_MS).unref()
    return 0
  },
}
