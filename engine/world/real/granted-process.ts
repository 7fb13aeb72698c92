import { resolve } from 'node:path'
import type { ProcessReply } from '../../protocol/world-fixture.ts'
import { fixturePath, resolvePath } from '../files/create-files.ts'
import { codeOf } from '../files/file-node.ts'
import { TIMED_OUT } from '../fixtures/reply.ts'
import type { Reality } from '../reality.ts'
import { type Setting, shownRoot } from '../setting.ts'
import { type Child, type Launch, printedBy, startProcess } from './real-process.ts'

/** A process as the mod asks for it, in the world's own paths. With no `input`, it is held open. */
export type Command = { argv: string[]; cwd: string; env: NodeJS.ProcessEnv; input?: string; timeoutMs?: number }

type Swap = [from: string, to: string]

/** Replaces whole folder names in a text, the longest first. */
function swapping(swaps: Swap[]): (text: string) => string {
  const targets = new Map(swaps.filter(([from]) => from.length > 1).toReversed())
  const names = [...targets.keys()].sort((a, b) => b.length - a.length).map(name => name.replace(/\W/g, '\\$&'))
  const pattern = new RegExp(`(?<![\\w.])(?:${names.join('|')})(?![\\w-])`, 'g')
  return text => text.replace(pattern, found => targets.get(found) ?? found)
}

function replyOf(child: Child): ProcessReply {
  if (child.isTimedOut) return { error: TIMED_OUT }
  const exitCode = child.exit ? (child.exit.code ?? 1) : 0
  const stderr = printedBy(child, 'stderr')
  return { stdout: printedBy(child, 'stdout'), ...(stderr !== '' && { stderr }), ...(exitCode !== 0 && { exitCode }) }
}

/** The mod knows its folder, the project's and the environment's secrets by made-up names, and a process by the real ones. */
export function launchOf(
  setting: Setting,
  reality: Reality,
  command: Command,
  reveal = reality.secrets.reveal,
): Launch {
  const { argv, cwd, env, timeoutMs } = command
  const project = resolvePath(setting.cwd, '.')
  const root = reality.folder?.root ?? process.cwd()
  const places = [[project, root], ...setting.options.mods.map(mod => [shownRoot(mod), resolve(mod.root)])] as Swap[]
  const [toRealPaths, toShownPaths] = [swapping(places), swapping(places.map(([shown, real]) => [real, shown]))]
  const toReal = (text: string): string => reveal(toRealPaths(text))
  return {
    argv: argv.map(toReal),
    cwd: cwd === project ? root : toRealPaths(cwd),
    env: Object.fromEntries(Object.entries(env).map(([name, value]) => [name, value && toReal(value)])),
    timeoutMs,
    translator() {
      const conceal = reality.secrets.concealInPieces()
      return text => toShownPaths(conceal(text))
    },
  }
}

export async function startGranted(setting: Setting, reality: Reality, command: Command): Promise<Child> {
  const { argv, cwd, input } = command
  const folder = fixturePath(setting.cwd, cwd)
  const entry: Reality['processes'][number] = { argv, cwd: folder === '.' ? undefined : folder, reply: () => ({}) }
  reality.processes.push(entry)
  const child = await startProcess(launchOf(setting, reality, command)).catch((error: unknown) => {
    entry.reply = () => ({ error: codeOf(error) })
    throw error
  })
  entry.reply = () => replyOf(child)
  if (input !== undefined) {
    child.send(Buffer.from(reality.secrets.reveal(input)))
    child.end()
  }
  return child
}
