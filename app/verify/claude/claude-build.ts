import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { accessSync, constants, mkdirSync, mkdtempSync, realpathSync, rmSync, statSync } from 'node:fs'
import { type AddressInfo, createServer } from 'node:net'
import { tmpdir } from 'node:os'
import { delimiter, dirname, join, resolve } from 'node:path'
import { Problem } from '../../../engine/protocol/problem.ts'

/** Made up. It gets Claude Code past its login screen, and no prompt is ever sent with it. */
export const PLACEHOLDER_KEY = 'sk-ant-placeholder'
const COMMAND_LIMIT_MS = 300_000
const VERSION_LIMIT_MS = 120_000
const SIGNALS = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143 }

export type Ended = { code: number | null; stdout: string; stderr: string }

/** A Claude Code executable, with a throwaway folder for everything that it may write. */
export type ClaudeBuild = {
  file: string
  version: string
  /** A new, empty folder, which goes when the build is closed. */
  makeFolder(): string
  /** The whole environment of a process whose home is `home`. */
  environment(home: string, variables?: Record<string, string>): Record<string, string>
  /** Takes charge of a process group's leader. The returned function ends the group at once. */
  adopt(pid: number): () => void
  run(args: string[], limitMs?: number): Promise<Ended>
  close(): void
}

function executable(path: string): string {
  const file = resolve(path)
  try {
    accessSync(file, constants.X_OK)
    if (statSync(file).isFile()) return file
  } catch {
    // Reported below, as a folder is.
  }
  throw new Problem(`--claude ${path} is not an executable file`, {
    fix: 'Give the path of the program, such as --claude "$(which claude)".',
    exitCode: 2,
  })
}

/** Enough for a wrapper script to find its shell, and for an npm install of Claude Code to find Node. */
function systemVariables(): Record<string, string> {
  const SystemRoot = process.env['SystemRoot'] ?? 'C:\\Windows'
  const isWindows = process.platform === 'win32'
  const folders = isWindows ? [join(SystemRoot, 'System32')] : ['/usr/bin', '/bin']
  return { PATH: [dirname(process.execPath), ...folders].join(delimiter), ...(isWindows && { SystemRoot }) }
}

function killGroup(pid: number): void {
  try {
    process.kill(process.platform === 'win32' ? pid : -pid, 'SIGKILL')
  } catch {
    // It has ended already.
  }
}

export async function openClaude(path: string): Promise<ClaudeBuild> {
  const file = executable(path)
  // The API's address is a port of our own that hangs up, so a request can reach nothing else.
  const api = createServer(socket => socket.destroy()).unref()
  await once(api.listen(0, '127.0.0.1'), 'listening')
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'modstage-verify-')))
  const groups = new Set<number>()
  let folders = 0

  const onSignal = (signal: keyof typeof SIGNALS): never => process.exit(SIGNALS[signal])
  const build: ClaudeBuild = {
    file,
    version: '',
    makeFolder() {
      const folder = join(root, `${++folders}`)
      mkdirSync(folder)
      return folder
    },
    environment(home, variables) {
      const own = {
        ANTHROPIC_API_KEY: PLACEHOLDER_KEY,
        ANTHROPIC_BASE_URL: `http://127.0.0.1:${(api.address() as AddressInfo).port}`,
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
        CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL: '1',
        DISABLE_AUTOUPDATER: '1',
        TERM: 'xterm-256color',
        COLORTERM: 'truecolor',
        LANG: 'C.UTF-8',
        ...variables,
      }
      const words = Object.entries(own).map(([name, value]) => `${name}=${value}`)
      return { ...systemVariables(), ...own, HOME: home, USERPROFILE: home, CC_HOME: home, CC_ENV: words.join(' ') }
    },
    adopt(pid) {
      groups.add(pid)
      return () => void (groups.delete(pid) && killGroup(pid))
    },
    run: (args, limitMs = COMMAND_LIMIT_MS) => runToEnd(build, args, limitMs),
    close() {
      groups.forEach(killGroup)
      groups.clear()
      api.close()
      rmSync(root, { recursive: true, force: true, maxRetries: 5 })
      process.off('exit', build.close)
      for (const signal of Object.keys(SIGNALS)) process.off(signal, onSignal)
    },
  }
  process.on('exit', build.close)
  for (const signal of Object.keys(SIGNALS)) process.on(signal, onSignal)

  try {
    build.version = await versionOf(build)
    return build
  } catch (error) {
    build.close()
    throw error
  }
}

async function versionOf(build: ClaudeBuild): Promise<string> {
  const { stdout, stderr } = await build.run(['--version'], VERSION_LIMIT_MS)
  const version = /^(\d+\.\d+\.\d+\S*) \(Claude Code\)/m.exec(stdout)?.[1]
  if (version) return version
  const [said] = (stdout + stderr).trim().split('\n')
  throw new Problem(`${build.file} is not Claude Code: --version printed ${said ? `"${said}"` : 'nothing'}`, {
    fix: 'Name the program itself, or a wrapper that works in an empty environment.',
    exitCode: 2,
  })
}

function runToEnd(build: ClaudeBuild, args: string[], limitMs: number): Promise<Ended> {
  const home = build.makeFolder()
  const child = spawn(build.file, args, {
    cwd: home,
    env: build.environment(home),
    stdio: ['ignore', 'pipe', 'pipe'],
    detached: process.platform !== 'win32',
  })
  const end = child.pid === undefined ? () => {} : build.adopt(child.pid)
  const output = { stdout: '', stderr: '' }
  for (const name of ['stdout', 'stderr'] as const) {
    child[name].setEncoding('utf8').on('data', (text: string) => (output[name] += text))
  }
  return new Promise((done, fail) => {
    const giveUp = (why: string, fix: string): void => {
      clearTimeout(timer)
      end()
      fail(new Problem(`\`${[build.file, ...args.slice(0, 2)].join(' ')}\` ${why}`, { fix, exitCode: 2 }))
    }
    const timer = setTimeout(() => giveUp(`did not end in ${limitMs / 1000} s`, 'Run it yourself to see why.'), limitMs)
    child.on('error', error => giveUp(`could not start (${error.message})`, 'Check the path given to --claude.'))
    // Whatever it started goes with it, or would hold the pipes open.
    child.on('exit', end)
    child.on('close', code => {
      clearTimeout(timer)
      done({ code, ...output })
    })
  })
}
