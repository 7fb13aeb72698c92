import { setTimeout as sleep } from 'node:timers/promises'
import type * as Pty from '@lydell/node-pty'
import type * as Xterm from '@xterm/headless'
import { Problem } from '../../../engine/protocol/problem.ts'
import type { Theme } from '../../../engine/protocol/surface.ts'
import type { ClaudeBuild } from './claude-build.ts'
import { prepareEmulator, screenText } from './emulator.ts'
import { type Home, makeHome } from './home.ts'
import { BETWEEN_INPUTS_MS } from './input-bytes.ts'

export type TerminalOptions = Partial<Home> & {
  columns: number
  rows: number
  theme?: Theme
  fullscreen?: boolean
  hyperlinks?: boolean
  /** Folders that Claude Code may write in: it adds type files to each mod that it loads. */
  mods: string[]
}

/** Claude Code running in a pseudo-terminal, with an emulator that holds what it has drawn. */
export type RealTerminal = {
  screen: Xterm.Terminal
  /** Its working folder, where a mod's `$.fs` reads and writes. */
  project: string
  send(bytes: string): void
  command(line: string): Promise<void>
  /** Presses Enter once this slash command is seen in the prompt, so that no prompt is ever sent. */
  enterCommand(line: string): Promise<void>
  exit(): Promise<void>
  /** Resolves once this long has passed since the last input, and what that led to has been drawn. */
  pause(ms: number): Promise<void>
  resize(columns: number, rows: number): void
  /** Resolves with the first answer that is not undefined or false. */
  waitFor<Answer>(what: string, ask: () => Answer | undefined | false): Promise<Answer>
  /** Resolves once nothing has been drawn for `ms`: true, or false for a screen that keeps moving. */
  stillFor(ms: number, limitMs?: number): Promise<boolean>
  close(): Promise<void>
}

const WAIT_LIMIT_MS = 60_000
const MOVING_LIMIT_MS = 3000
const LOOK_EVERY_MS = 8
const START_QUIET_MS = 600

export async function loadPty(): Promise<{ pty: typeof Pty; xterm: typeof Xterm }> {
  try {
    const [pty, xterm] = await Promise.all([import('@lydell/node-pty'), import('@xterm/headless')])
    // Both are CommonJS, and Node finds only some of their exports by name.
    return { pty: Reflect.get(pty, 'default') ?? pty, xterm: Reflect.get(xterm, 'default') ?? xterm }
  } catch {
    throw new Problem('Driving the real terminal needs two optional packages, which are not installed', {
      fix: 'Run `npm install --save-dev @lydell/node-pty @xterm/headless`, or leave that check out with --skip terminal.',
      exitCode: 2,
    })
  }
}

export async function openRealTerminal(build: ClaudeBuild, options: TerminalOptions): Promise<RealTerminal> {
  const { columns, rows, theme = 'dark', fullscreen = true, hyperlinks, mods } = options
  const { pty, xterm } = await loadPty()
  const { home = '', project = '' } = options.home === undefined ? makeHome(build, theme) : options
  const screen = new xterm.Terminal({ cols: columns, rows, allowProposedApi: true })
  prepareEmulator(screen)

  const variables = { CLAUDE_CODE_NO_FLICKER: fullscreen ? '1' : '0', ...(hyperlinks && { FORCE_HYPERLINK: '1' }) }
  const child = pty.spawn(
    build.file,
    mods.flatMap(mod => ['--plugin-dir', mod]),
    {
      name: 'xterm-256color',
      cols: columns,
      rows,
      cwd: project,
      env: build.environment(home, variables),
    },
  )
  const end = build.adopt(child.pid)
  let isRunning = true
  const ended = new Promise(done => child.onExit(done)).then(() => (isRunning = false))

  let pendingWrites = 0
  let [drawnAt, sentAt] = [0, 0]
  child.onData(bytes => {
    pendingWrites++
    screen.write(bytes, () => {
      pendingWrites--
      drawnAt = performance.now()
    })
  })

  const terminal: RealTerminal = {
    screen,
    project,
    send(bytes) {
      sentAt = performance.now()
      if (isRunning) child.write(bytes)
    },
    command(line) {
      // A space closes the command menu, where Enter could pick a longer name.
      terminal.send(line.includes(' ') ? `/${line}` : `/${line} `)
      return terminal.enterCommand(line)
    },
    async enterCommand(line) {
      const start = `/${line.split(' ')[0]}`
      await terminal.waitFor(`${start} in its prompt`, () =>
        screenText(screen)
          .findLast(row => row.startsWith('❯'))
          ?.slice(2)
          .startsWith(start),
      )
      await terminal.pause(2 * BETWEEN_INPUTS_MS)
      terminal.send('\r')
    },
    async exit() {
      for (const key of ['\x04', '\x04']) await terminal.pause(2 * BETWEEN_INPUTS_MS).then(() => terminal.send(key))
      await Promise.race([ended, sleep(MOVING_LIMIT_MS)])
    },
    async pause(ms) {
      await sleep(Math.max(0, sentAt + ms - performance.now()))
      await terminal.stillFor(BETWEEN_INPUTS_MS, BETWEEN_INPUTS_MS * 5)
    },
    resize(newColumns, newRows) {
      screen.resize(newColumns, newRows)
      child.resize(newColumns, newRows)
    },
    async waitFor(what, ask) {
      for (const start = performance.now(); ; await sleep(LOOK_EVERY_MS)) {
        const answer = pendingWrites === 0 ? ask() : undefined
        if (answer !== undefined && answer !== false) return answer
        if (isRunning && performance.now() - start < WAIT_LIMIT_MS) continue
        const shown = screenText(screen).filter(Boolean).slice(0, 20).join('\n')
        throw new Problem(
          `Claude Code ${isRunning ? 'never showed' : 'ended before it showed'} ${what}. Its screen:\n${shown}`,
          {
            fix: 'If this version has no mods, or starts in a new way, leave the terminal out with --skip terminal.',
            exitCode: 2,
          },
        )
      }
    },
    async stillFor(ms, limitMs = MOVING_LIMIT_MS) {
      const start = performance.now()
      const isStill = (): boolean => performance.now() - Math.max(start, drawnAt) >= ms
      await terminal.waitFor('a still screen', () => isStill() || performance.now() - start > limitMs)
      return isStill()
    },
    async close() {
      end()
      await ended
      screen.dispose()
    },
  }
  // Claude Code asks the terminal what it is, and waits for the answers.
  screen.onData(terminal.send)

  try {
    await terminal.waitFor('its prompt', () => screenText(screen).some(row => row.startsWith('❯')))
    await terminal.stillFor(START_QUIET_MS)
    return terminal
  } catch (error) {
    await terminal.close()
    throw error
  }
}
