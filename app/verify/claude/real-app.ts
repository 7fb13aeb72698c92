import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createInterface } from 'node:readline'
import type { Fields } from '../../../engine/protocol/fields.ts'
import { Problem } from '../../../engine/protocol/problem.ts'
import type { ClaudeBuild } from './claude-build.ts'
import type { Home } from './home.ts'

/** What the engine says of the screen unasked, such as `ui_invalidate` and `ui_panes`. */
export type Push = {
  subtype?: string
  /** The sites that are out of date. Without it, all are. */
  instances?: { surface: string; component: string; instance_id: string }[]
  panes?: { id: string; title: string }[]
  shown_id?: string
  focused_id?: string
  offset?: number
}
type Response = { request_id?: string; error?: string; response?: Fields }
type Message = Push & {
  type?: string
  request_id?: string
  request?: { subtype: string; input?: { questions?: { question: string }[] } }
  response?: Response
}

export type HostingSurface = keyof typeof ENTRY_POINTS
export type AppOptions = Home & {
  surface: HostingSurface
  mods: string[]
  /** The engine puts its questions to the app. Without this, it has no AskUserQuestion tool. */
  isAsked?: boolean
  onPush(push: Push): void
}

/** Claude Code as a child that speaks stream-json, as Desktop and VS Code run it. modstage is the app. */
export type RealApp = {
  /** Sends a control request. It rejects with the engine's own account of what was wrong. */
  ask(subtype: string, fields?: Fields): Promise<Fields>
  attach(surface: string, viewport: unknown): Promise<Fields>
  command(line: string): void
  /** Answers the question that is waiting. */
  answer(text: string): void
  /** Closes its input, which ends the session. */
  exit(): Promise<void>
  close(): Promise<void>
}

const ENTRY_POINTS = { desktop: 'claude-desktop', vscode: 'claude-vscode' }
const STREAMS = ['-p', '--input-format', 'stream-json', '--output-format', 'stream-json', '--verbose']
const START_LIMIT_MS = 60_000
/** What the engine may ask of an app. */
const ANSWERS: Record<string, Fields> = {
  ui_copy: { copied: true },
  ui_prompt_read: { text: '', cursor: 0 },
  ui_prompt_fill: { filled: true },
}

export async function openRealApp(build: ClaudeBuild, options: AppOptions): Promise<RealApp> {
  const { home, project, surface, mods, onPush } = options
  const child = spawn(
    build.file,
    [
      ...STREAMS,
      ...(options.isAsked ? ['--permission-prompt-tool', 'stdio'] : []),
      ...mods.flatMap(mod => ['--plugin-dir', mod]),
    ],
    {
      cwd: project,
      env: build.environment(home, { CLAUDE_CODE_ENTRYPOINT: ENTRY_POINTS[surface] }),
      stdio: ['pipe', 'pipe', 'ignore'],
      detached: process.platform !== 'win32',
    },
  )
  await once(child, 'spawn')
  const end = build.adopt(child.pid!)
  const ended = once(child, 'exit').then(end)
  const replies = new Map<unknown, (response: Response) => void>()
  const send = (message: Fields): void => void child.stdin.write(`${JSON.stringify(message)}\n`)
  const respond = (request_id: unknown, response: Fields): void =>
    send({ type: 'control_response', response: { subtype: 'success', request_id, response } })
  let waiting: Message | undefined
  child.stdin.on('error', () => {})

  createInterface({ input: child.stdout }).on('line', line => {
    const message = (line.startsWith('{') ? JSON.parse(line) : {}) as Message
    const { type, subtype, request, request_id, response = {} } = message
    if (type === 'control_response') replies.get(response.request_id)?.(response)
    else if (type === 'control_request') {
      const answer = ANSWERS[request?.subtype ?? '']
      if (answer) respond(request_id, answer)
      else if (request?.input?.questions) waiting = message
    } else if (subtype?.startsWith('ui_')) onPush(message)
  })

  async function ask(subtype: string, fields?: Fields): Promise<Fields> {
    const id = String(replies.size)
    const reply = new Promise<Response>(done => replies.set(id, done))
    send({ type: 'control_request', request_id: id, request: { subtype, ...fields } })
    const { error, response } = await Promise.race([
      reply,
      ended.then((): Response => ({ error: 'Claude Code has ended' })),
    ])
    if (error) throw new Error(error)
    return response ?? {}
  }

  const close = async (): Promise<void> => (end(), ended)
  const limit = setTimeout(end, START_LIMIT_MS)
  await ask('initialize')
    .finally(() => clearTimeout(limit))
    .catch(async (error: Error) => {
      await close()
      throw new Problem(`Claude Code did not start a hosted session: ${error.message}`, {
        fix: 'If this version starts in a new way, leave --sessions out.',
        exitCode: 2,
      })
    })

  return {
    ask,
    attach: (joining, viewport) =>
      ask('ui_attach', {
        surface: joining,
        client_id: `${joining}-1`,
        viewport,
        answers: Object.keys(ANSWERS),
        draws: ['Theme', 'ClientFocus', 'Input', 'Progress', 'Select', 'Shader'],
      }),
    command: line => send({ type: 'user', message: { role: 'user', content: `/${line}` } }),
    answer(text) {
      const { questions = [] } = waiting?.request?.input ?? {}
      const answers = Object.fromEntries(questions.map(({ question }) => [question, text]))
      respond(waiting?.request_id, { behavior: 'allow', updatedInput: { questions, answers } })
    },
    exit: async () => (child.stdin.end(), ended),
    close,
  }
}
