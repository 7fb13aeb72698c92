import { spawn, spawnSync } from 'node:child_process'
import { EventEmitter, once } from 'node:events'
import { readdirSync, readFileSync } from 'node:fs'

export const MAX_STREAM_CHARACTERS = 4 * 2 ** 20
/** How long a frame waits for a streaming process, which may never end. What it prints later draws a new frame. */
const STREAM_PATIENCE_MS = 2000

export type Piece = { stream: 'stdout' | 'stderr'; text: string }
export type Exit = { code: number | null; signal: string | null }

/** A process and all that it has printed, which any number of worlds can read from the start. */
export type Child = {
  pieces: Piece[]
  truncated: Set<Piece['stream']>
  readers: number
  exit?: Exit
  /** It ran out of time, and was killed. */
  isTimedOut?: boolean
  /** One surface has waited for this stream in vain, so the others need not. */
  isGivenUp?: true
  /** Resolves when there is a new piece, or an exit. */
  changed(): Promise<unknown>
  send(bytes: Buffer): void
  end(): void
  kill(signal: NodeJS.Signals): void
}

export type Launch = {
  argv: string[]
  cwd: string
  /** Over modstage's own. Undefined unsets one. */
  env: NodeJS.ProcessEnv
  timeoutMs?: number
  /** Makes what rewrites one stream for the mod. That is called with no text at the stream's end. */
  translator(): (text?: string) => string
}

const HAS_GROUPS = process.platform !== 'win32'

const running = new Set<() => void>()
const stopAll = (): void => running.forEach(stop => stop())

/** A signal that nothing else handles ends modstage with no `exit` event, and would leave the processes behind. */
function stopOnSignal(signal: NodeJS.Signals): void {
  stopAll()
  if (process.listenerCount(signal) === 0) process.kill(process.pid, signal)
}

/** Only from the first real process on, since a handled signal waits for the event loop. */
function watchForEnd(): void {
  if (process.listeners('exit').includes(stopAll)) return
  process.once('exit', stopAll)
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.prependOnceListener(signal, stopOnSignal)
}

/** The process groups in a session. `timeout` and a shell's jobs each start their own, and only Linux lists them. */
function groupsOf(session: number): Set<number> {
  const groups = new Set([session])
  for (const pid of process.platform === 'linux' ? readdirSync('/proc').filter(name => /^\d/.test(name)) : []) {
    try {
      const stat = readFileSync(`/proc/${pid}/stat`, 'latin1')
      // After the name, which may hold anything: state, parent, group and session.
      const [, , group, its] = stat.slice(stat.lastIndexOf(')') + 2).split(' ', 4)
      if (Number(its) === session) groups.add(Number(group))
    } catch {
      // It has ended since it was listed.
    }
  }
  return groups
}

/** Signals a process and all that it started. */
function signalTree(pid: number, signal: NodeJS.Signals): void {
  if (!HAS_GROUPS) return void spawnSync('taskkill', ['/pid', String(pid), '/t', '/f'], { windowsHide: true })
  for (const group of groupsOf(pid)) {
    try {
      process.kill(-group, signal)
    } catch {
      // The last of them has gone.
    }
  }
}

/** Rejects when the program cannot be started. */
export async function startProcess({ argv, cwd, env, timeoutMs, translator }: Launch): Promise<Child> {
  const [program = '', ...rest] = argv
  const real = spawn(program, rest, { cwd, env: { ...process.env, ...env }, detached: HAS_GROUPS, windowsHide: true })
  await once(real, 'spawn')
  const pid = real.pid as number
  const events = new EventEmitter().setMaxListeners(0)
  const child: Child = {
    pieces: [],
    truncated: new Set(),
    readers: 0,
    changed: () => once(events, 'change'),
    send: bytes => void real.stdin.write(bytes),
    end: () => void real.stdin.end(),
    kill(signal) {
      if (!child.exit) signalTree(pid, signal)
      // One that left the session can keep the pipes open after the rest have gone.
      if (signal === 'SIGKILL') for (const pipe of [real.stdout, real.stderr]) pipe.destroy()
    },
  }
  const stop = (): void => child.kill('SIGKILL')
  const timeOut = (): void => {
    child.isTimedOut = true
    stop()
  }
  const timer = timeoutMs === undefined ? undefined : setTimeout(timeOut, timeoutMs)
  running.add(stop)
  watchForEnd()
  // A program may exit without reading its input.
  real.stdin.on('error', () => {})
  for (const stream of ['stdout', 'stderr'] as const) {
    let room = MAX_STREAM_CHARACTERS
    const translate = translator()
    const take = (printed?: string): void => {
      const text = child.truncated.has(stream) ? '' : translate(printed)
      if (text === '') return
      if (text.length > room) child.truncated.add(stream)
      if (room > 0) child.pieces.push({ stream, text: text.slice(0, room) })
      room -= text.length
      events.emit('change')
    }
    real[stream].setEncoding('utf8').on('data', take).on('end', take)
  }
  real.on('close', (code, signal) => {
    clearTimeout(timer)
    running.delete(stop)
    if (HAS_GROUPS) signalTree(pid, 'SIGKILL')
    child.exit = { code, signal }
    events.emit('change')
  })
  // One that never ends, such as `tail -f`, must not keep modstage running.
  if (timeoutMs === undefined)
    for (const handle of [real, ...real.stdio]) (handle as { unref?(): void } | null)?.unref?.()
  return child
}

export async function patiently(work: Promise<unknown>, ms = STREAM_PATIENCE_MS): Promise<void> {
  let timer: NodeJS.Timeout | undefined
  await Promise.race([work, new Promise(resolve => (timer = setTimeout(resolve, ms)))])
  clearTimeout(timer)
}

export async function awaitEnd(child: Child, isStreaming: boolean): Promise<void> {
  if (isStreaming) return patiently(awaitEnd(child, false))
  while (!child.exit) await child.changed()
}

export const printedBy = (child: Child, name: Piece['stream']): string =>
  child.pieces.flatMap(({ stream, text }) => (stream === name ? text : [])).join('')
