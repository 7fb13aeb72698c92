import { spawn } from 'node:child_process'
import { EventEmitter, once } from 'node:events'

const MAX_STREAM_CHARACTERS = 4 * 2 ** 20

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
  /** Resolves when there is a new piece, or an exit. */
  changed(): Promise<unknown>
  send(bytes: Buffer): void
  end(): void
  kill(signal: NodeJS.Signals): void
}

export type Launch = {
  argv: string[]
  cwd: string
  env: Record<string, string>
  timeoutMs?: number
  translate(text: string): string
}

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

/** Rejects when the program cannot be started. */
export async function startProcess({ argv, cwd, env, timeoutMs, translate }: Launch): Promise<Child> {
  const [program = '', ...rest] = argv
  const real = spawn(program, rest, { cwd, env: { ...process.env, ...env }, windowsHide: true })
  await once(real, 'spawn')
  const events = new EventEmitter().setMaxListeners(0)
  const child: Child = {
    pieces: [],
    truncated: new Set(),
    readers: 0,
    changed: () => once(events, 'change'),
    send: bytes => void real.stdin.write(bytes),
    end: () => void real.stdin.end(),
    kill(signal) {
      real.kill(signal)
      // A grandchild can keep the pipes open after the child has gone.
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
    real[stream].setEncoding('utf8').on('data', (text: string) => {
      if (text.length > room) child.truncated.add(stream)
      if (room > 0) child.pieces.push({ stream, text: translate(text.slice(0, room)) })
      room = Math.max(0, room - text.length)
      events.emit('change')
    })
  }
  real.on('close', (code, signal) => {
    clearTimeout(timer)
    running.delete(stop)
    child.exit = { code, signal }
    events.emit('change')
  })
  // One that never ends, such as `tail -f`, must not keep modstage running.
  if (timeoutMs === undefined)
    for (const handle of [real, ...real.stdio]) (handle as { unref?(): void } | null)?.unref?.()
  return child
}
