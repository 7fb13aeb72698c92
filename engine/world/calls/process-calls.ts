import { resolve } from 'node:path'
import type { FloorCall } from '../../host/host-contract.ts'
import type { ProcessFixture } from '../../protocol/story.ts'
import { asFields, asNumber, asString, type Fields } from '../../transcript/fields.ts'
import { grantedFolder, resolvePath } from '../files/create-files.ts'
import { type Answers, asValues, callFailure, HOME, type Setting, shownRoot } from '../setting.ts'
import { type Child, type Piece, startProcess } from './real-process.ts'

const FIRST_PID = 4001
const DEFAULT_TIMEOUT_MS = 30_000
/** How long a frame waits for a streaming process, which may never end. What it prints later draws a new frame. */
const STREAM_PATIENCE_MS = 2000

export type Printed = Omit<ProcessFixture, 'argv'>
/** A program that the world imitates. Undefined when it has no answer for this command line. */
export type Imitation = (argv: string[], cwd: string) => Printed | undefined

function finishedChild({ stdout = '', stderr = '', exitCode = 0 }: Printed): Child {
  const pieces: Piece[] = [
    { stream: 'stdout', text: stdout },
    { stream: 'stderr', text: stderr },
  ]
  return {
    pieces: pieces.filter(({ text }) => text !== ''),
    truncated: new Set(),
    readers: 0,
    exit: { code: exitCode, signal: null },
    changed: () => Promise.resolve(),
    send() {},
    end() {},
    kill() {},
  }
}

async function exitOf(child: Child): Promise<void> {
  while (!child.exit) await child.changed()
}

async function patiently(work: Promise<unknown>): Promise<void> {
  let timer: NodeJS.Timeout | undefined
  await Promise.race([work, new Promise(resolve => (timer = setTimeout(resolve, STREAM_PATIENCE_MS)))])
  clearTimeout(timer)
}

type Swap = [from: string, to: string]

/** Replaces whole folder names in a text, the longest first. */
function swapping(swaps: Swap[]): (text: string) => string {
  const targets = new Map(swaps.filter(([from]) => from.length > 1).toReversed())
  const names = [...targets.keys()].sort((a, b) => b.length - a.length).map(name => name.replace(/\W/g, '\\$&'))
  const pattern = new RegExp(`(?<![\\w.])(?:${names.join('|')})(?![\\w-])`, 'g')
  return text => text.replace(pattern, found => targets.get(found) ?? found)
}

export function processCalls(setting: Setting, imitate: Imitation): Answers {
  const { effects, fixture } = setting
  const project = resolvePath(setting.cwd, '.')
  const opened = new Map<unknown, { child: Child; next: number }>()

  /** The mod knows its folder and the project's by made-up paths, and a real process by the real ones. */
  function launch(argv: string[], cwd: string, request: Fields, timeoutMs?: number): Promise<Child> {
    const root = grantedFolder(setting)?.root ?? process.cwd()
    const places = [[project, root], ...setting.options.mods.map(mod => [shownRoot(mod), resolve(mod.root)])] as Swap[]
    const toReal = swapping(places)
    const translate = swapping(places.map(([shown, real]) => [real, shown]))
    const env = Object.entries(asFields(request.env)).map(([name, value]) => [name, toReal(String(value))])
    const realCwd = cwd === project ? root : toReal(cwd)
    return startProcess({ argv: argv.map(toReal), cwd: realCwd, env: Object.fromEntries(env), timeoutMs, translate })
  }

  async function start(request: Fields, call: FloorCall, { timeoutMs, input }: { timeoutMs?: number; input?: string }) {
    const argv = Array.isArray(request.argv) ? request.argv.map(String) : []
    const [program] = argv
    if (!program) throw new Error(`${call.plugin}: ${call.event}: argv must be a list that starts with the program`)
    const cwd = resolvePath(setting.cwd, asString(request.cwd) ?? '.')
    const [written] = (fixture.process ?? [])
      .filter(entry => entry.argv.every((word, index) => word === argv[index]))
      .sort((a, b) => b.argv.length - a.argv.length)
    if (written) return finishedChild(written)
    const started = effects.once('process', [call.event, argv, cwd, input], async () => {
      const child = await launch(argv, cwd, request, timeoutMs)
      if (input === undefined) return child
      child.send(Buffer.from(input))
      child.end()
      await (timeoutMs === undefined ? patiently(exitOf(child)) : exitOf(child))
      return child
    })
    const notFound = callFailure(call, program, `failed to start: ENOENT: no program named "${program}" was found`)
    if (started) return started.catch(() => Promise.reject(notFound))
    const printed = imitate(argv, cwd)
    if (printed) return finishedChild(printed)
    setting.missing(call.event, argv.join(' '), { process: [{ argv, stdout: '' }] })
    throw notFound
  }

  function childOf({ subject }: Fields, call: FloorCall) {
    const found = opened.get(asFields(subject).pid)
    if (!found) throw callFailure(call, 'token', 'failed: that process is not open')
    return found
  }

  /** What is done to an open process is an effect too, and is done once. */
  const control =
    (act: (child: Child, input: Fields) => void) =>
    (input: Fields, call: FloorCall): Promise<void> | undefined => {
      const { child } = childOf(input, call)
      return effects.once('process', [call.event, { ...input, token: undefined }], async () => act(child, input))
    }

  return asValues({
    'process.run': async ({ argv, init }, call) => {
      const request: Fields = { ...asFields(init), argv }
      const timeoutMs = asNumber(request.timeoutMs) ?? DEFAULT_TIMEOUT_MS
      const child = await start(request, call, { timeoutMs, input: asString(request.stdin) ?? '' })
      if (child.isTimedOut)
        throw callFailure(call, String((argv as string[])[0]), `aborted: not done after ${timeoutMs}ms`)
      const printed = (name: string) =>
        child.pieces.flatMap(({ stream, text }) => (stream === name ? text : [])).join('')
      return {
        exitCode: child.exit?.code ?? 1,
        stdout: printed('stdout'),
        stderr: printed('stderr'),
        isStdoutTruncated: child.truncated.has('stdout'),
        isStderrTruncated: child.truncated.has('stderr'),
      }
    },
    'process.spawn': async (request, call) => {
      const child = await start(request, call, { input: asString(request.input) ?? '' })
      // Every surface reads the one process, which is stopped when the last of them lets go.
      child.readers++
      call.signal.addEventListener('abort', () => --child.readers === 0 && child.kill('SIGTERM'), { once: true })
      for (let next = 0; !call.signal.aborted; await child.changed()) {
        for (const piece of child.pieces.slice(next)) call.emit(piece)
        next = child.pieces.length
        if (child.exit) break
      }
      return child.exit ?? { code: null, signal: 'SIGTERM' }
    },
    'process.open': async (request, call) => {
      const child = await start(request, call, {})
      const pid = FIRST_PID + opened.size
      opened.set(pid, { child, next: 0 })
      return { pid }
    },
    'process.read': async (input, call) => {
      const reader = childOf(input, call)
      const { child } = reader
      const isDry = (): boolean => reader.next >= child.pieces.length && !child.exit
      if (isDry()) void effects.waitFor(patiently(child.changed()))
      while (isDry()) await child.changed()
      const piece = child.pieces[reader.next]
      if (!piece) return { exit: child.exit }
      reader.next++
      return input.as === 'bytes' ? { stream: piece.stream, base64: Buffer.from(piece.text).toString('base64') } : piece
    },
    'process.send': control((child, { text, base64 }) =>
      child.send(typeof base64 === 'string' ? Buffer.from(base64, 'base64') : Buffer.from(String(text))),
    ),
    'process.end': control(child => child.end()),
    'process.signal': control((child, { signal }) => child.kill(signal as NodeJS.Signals)),
    'process.close': control(child => child.kill('SIGKILL')),
    'process.hookEnv': (_, { plugin: name = '' }) => ({
      CLAUDECODE: '1',
      CLAUDE_CODE_SESSION_ID: setting.sessionId,
      CLAUDE_PROJECT_DIR: setting.cwd,
      CLAUDE_PLUGIN_ROOT: shownRoot({ name }),
      CLAUDE_PLUGIN_DATA: `${HOME}/.claude/plugins/data/${name}`,
    }),
  })
}
