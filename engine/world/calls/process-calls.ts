import type { InputOf } from '../../catalog/calls.ts'
import type { FloorCall } from '../../host/host-contract.ts'
import { type Fields, fieldsOf } from '../../protocol/fields.ts'
import type { Trouble } from '../../protocol/world-fixture.ts'
import { resolvePath } from '../files/create-files.ts'
import { codeOf } from '../files/file-node.ts'
import { takeProcessReply } from '../fixtures/process-reply.ts'
import { TIMED_OUT, troubleOf } from '../fixtures/reply.ts'
import { imitate, type Machine } from '../programs/imitate-programs.ts'
import type { Printed } from '../programs/program.ts'
import type { Reality } from '../reality.ts'
import { realProcess } from '../real/real-call.ts'
import { type Answers, asValues, callFailure, CLAUDE_PID, HOME, shownRoot } from '../setting.ts'
import { type Command, startGranted } from '../real/granted-process.ts'
import { awaitEnd, type Child, MAX_STREAM_CHARACTERS, patiently, type Piece, printedBy } from '../real/real-process.ts'

type ChildRequest = Pick<InputOf<'process.spawn'>, 'argv'> & Partial<InputOf<'process.spawn'>>

/** A longer argument is left out of an offered fixture, which answers by its start. */
const MOST_OFFERED_CHARACTERS = 1000
const DEFAULT_TIMEOUT_MS = 30_000

function finishedChild({ stdout = '', stderr = '', exitCode = 0 }: Printed): Child {
  const pieces: Piece[] = [
    { stream: 'stdout', text: stdout },
    { stream: 'stderr', text: stderr },
  ]
  return {
    pieces: pieces.flatMap(({ stream, text }) => (text ? { stream, text: text.slice(0, MAX_STREAM_CHARACTERS) } : [])),
    truncated: new Set(pieces.flatMap(({ stream, text }) => (text.length > MAX_STREAM_CHARACTERS ? stream : []))),
    readers: 0,
    exit: { code: exitCode, signal: null },
    changed: () => Promise.resolve(),
    send() {},
    end() {},
    kill() {},
  }
}

/** The system gives one code for a missing program and for a missing folder. */
function failure(call: FloorCall, command: Command, code: string, mayLackFolder = false): Error {
  const {
    argv: [program = ''],
    timeoutMs,
  } = command
  if (code === TIMED_OUT)
    return callFailure(call, program, `aborted: not done after ${timeoutMs ?? DEFAULT_TIMEOUT_MS}ms`)
  const folder = mayLackFolder ? ', or no folder to run it in' : ''
  const cause = code === 'ENOENT' ? `: no program named "${program}" was found${folder}` : ''
  return callFailure(call, program, `failed to start: ${code}${cause}`)
}

async function stream(child: Child, call: FloorCall): Promise<void> {
  for (let next = 0; !call.signal.aborted; await child.changed()) {
    for (const piece of child.pieces.slice(next)) call.emit(piece)
    next = child.pieces.length
    if (child.exit) return
  }
}

export function processCalls(machine: Machine): Answers {
  const { setting } = machine
  const { effects, fixtures } = setting
  const opened = new Map<unknown, { child: Child; next: number }>()

  async function runGranted(reality: Reality, command: Command): Promise<Child> {
    const child = await startGranted(setting, reality, command)
    if (command.input !== undefined) await awaitEnd(child, command.timeoutMs === undefined)
    return child
  }

  /** With nobody to show later frames to, what is drawn while a stream is open would be a matter of timing. */
  async function awaitStream(
    child: Child,
    streaming: Promise<void>,
    { argv }: ChildRequest,
    call: FloorCall,
  ): Promise<void> {
    if (!child.isGivenUp) await patiently(streaming, DEFAULT_TIMEOUT_MS)
    const { plugin = '', event, place, signal } = call
    if (child.exit || signal.aborted) return
    child.isGivenUp = true
    const reason = `the stream of ${argv[0]} has not ended after ${DEFAULT_TIMEOUT_MS / 1000} s`
    const message = `${plugin}: modstage gave up waiting: ${reason}`
    const fix = 'Answer a program that never ends from the story’s world, or watch it in the previewer.'
    setting.options.onLog({ type: 'fault', fault: { kind: 'gave-up', plugin, event, message, reason, place, fix } })
  }

  /** A fixture answers first, then a grant, then an imitation. */
  async function start(
    request: ChildRequest,
    call: FloorCall,
    how: Pick<Command, 'input' | 'timeoutMs'>,
  ): Promise<Child> {
    const { argv } = request
    const cwd = resolvePath(setting.cwd, request.cwd ?? '.')
    const env = { ...Object.fromEntries(setting.env.changed), ...request.env }
    const command = { argv, cwd, env, ...how }
    const fail = (code: string): Error => failure(call, command, code, cwd !== resolvePath(setting.cwd, '.'))
    const answerWith = async (reply: Trouble & Printed): Promise<Child> => {
      const error = await troubleOf(setting, reply, call.signal, how.timeoutMs)
      if (error !== undefined) throw fail(error)
      return finishedChild(reply)
    }
    const written = takeProcessReply(setting, argv, cwd)
    if (written) return answerWith(written)
    const started = effects.once('process', [call.event, argv, cwd, how.input], reality => runGranted(reality, command))
    if (started) return started.catch((error: unknown) => Promise.reject(fail(codeOf(error))))
    // What is held open is sent its input later, which an imitation cannot wait for.
    const imitated =
      setting.fixture.recorded?.process || how.input === undefined ? undefined : imitate(machine, command)
    const summary = argv.join(' ')
    if (!imitated || imitated.lacking) setting.options.grants?.onUnanswered?.(summary, realProcess(setting, command))
    if (imitated?.lacking) setting.missing(call, summary, imitated.lacking)
    if (imitated) return answerWith(imitated.reply)
    const long = argv.findIndex((word, index) => index > 0 && word.length > MOST_OFFERED_CHARACTERS)
    const offered = long < 0 ? argv : argv.slice(0, long)
    setting.missing(
      call,
      summary,
      { process: [{ argv: offered, stdout: '' }] },
      { nearest: fixtures.process.nearest(summary) },
    )
    throw failure(call, command, 'ENOENT')
  }

  function childOf({ subject }: Fields, call: FloorCall) {
    const found = opened.get(fieldsOf(subject).pid)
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
      const request = { ...init, argv }
      const timeoutMs = request.timeoutMs ?? DEFAULT_TIMEOUT_MS
      const child = await start(request, call, { timeoutMs, input: request.stdin ?? '' })
      if (child.isTimedOut) throw callFailure(call, argv[0], `aborted: not done after ${timeoutMs}ms`)
      return {
        exitCode: child.exit?.code ?? 1,
        stdout: printedBy(child, 'stdout'),
        stderr: printedBy(child, 'stderr'),
        isStdoutTruncated: child.truncated.has('stdout'),
        isStderrTruncated: child.truncated.has('stderr'),
      }
    },
    'process.spawn': async (request, call) => {
      const child = await start(request, call, { input: request.input ?? '' })
      // Every surface reads the one process, which is stopped when the last of them lets go.
      child.readers++
      call.signal.addEventListener('abort', () => --child.readers === 0 && child.kill('SIGTERM'), { once: true })
      const streaming = stream(child, call)
      if (!child.exit && !setting.options.isLive) void effects.waitFor(awaitStream(child, streaming, request, call))
      await streaming
      return child.exit ?? { code: null, signal: 'SIGTERM' }
    },
    'process.open': async (request, call) => {
      const child = await start(request, call, {})
      const pid = CLAUDE_PID + 1 + opened.size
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
      child.send(
        typeof base64 === 'string' ? Buffer.from(base64, 'base64') : Buffer.from(effects.reveal(String(text))),
      ),
    ),
    'process.end': control(child => child.end()),
    'process.signal': control((child, { signal }) => child.kill(signal as NodeJS.Signals)),
    'process.close': control(child => child.kill('SIGKILL')),
    'process.hookEnv': (_, { plugin: name = '' }) => ({
      CLAUDECODE: '1',
      CLAUDE_CODE_CHILD_NOTES_DIR: '/tmp/claude/notes',
      CLAUDE_CODE_CHILD_SESSION: '1',
      CLAUDE_CODE_SESSION_ATTENDED: '1',
      CLAUDE_CODE_SESSION_ID: setting.sessionId,
      CLAUDE_CODE_STARTER_READS_FOLDER_SETTINGS: '1',
      CLAUDE_PID: String(CLAUDE_PID),
      CLAUDE_PROJECT_DIR: setting.cwd,
      CLAUDE_PLUGIN_ROOT: shownRoot({ name }),
      CLAUDE_PLUGIN_DATA: `${HOME}/.claude/plugins/data/${name}`,
    }),
  })
}
