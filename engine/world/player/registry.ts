import { isDeepStrictEqual } from 'node:util'
import type { FloorCall, Registration } from '../../host/host-contract.ts'
import { SHIPPED_COMMANDS } from '../../protocol/shipped-commands.ts'
import type { Fields } from '../../protocol/fields.ts'
import { Problem } from '../../protocol/problem.ts'
import { asString } from '../../transcript/fields.ts'
import { didYouMean } from '../../wording/did-you-mean.ts'
import type { FileTree } from '../files/file-tree.ts'
import { toolNameOf } from '../fixtures/matching.ts'
import { type Answers, asValues, callFailure, type Setting } from '../setting.ts'
import type { ListedCommand } from '../world-contract.ts'
import { markdownCommands } from './markdown-commands.ts'

/** A session has the four task tools only with some models. */
export const BUILT_IN_TOOLS =
  `Agent AskUserQuestion Bash CronCreate CronDelete CronList Edit EnterPlanMode EnterWorktree
  ExitPlanMode ExitWorktree ListAgents McpTaskCheck Monitor NotebookEdit Read ReportFindings ScheduleWakeup SendMessage
  Skill TaskCreate TaskGet TaskList TaskStop TaskUpdate ToolSearch WebFetch WebSearch Workflow Write`.split(/\s+/)

const OWN_COMMAND_ADVICE =
  "A mod's own hooks do not hear a call that it makes from a press or a timer, so call the hook's code directly."

const BUILT_IN_COMMANDS = {
  clear: 'Start again with an empty conversation',
  compact: 'Summarise the conversation to free up context',
  config: 'Change settings',
  context: 'Show what fills the context',
  help: 'Show help',
  model: 'Choose the model',
  usage: 'Show usage and limits',
}

export type RegisteredCommand = {
  name: string
  description?: string
  argumentHint?: string
  plugin: string
  aliases?: unknown[]
  /** It is for the terminal alone, and the session is an app's. */
  isUnavailable?: boolean
}

type RegisteredTool = Fields & { registeredBy?: { plugin: string; tier: string } }

/** The commands and tools that there are: Claude Code's own, those in Markdown or in `mcp` fixtures, and the mods'. */
export function createRegistry(setting: Setting, files: FileTree, hooks: () => Registration[]) {
  const commands = new Map<string, RegisteredCommand>()
  const tools = new Map<string, RegisteredTool>(
    BUILT_IN_TOOLS.map(name => [name, { name, description: `The ${name} tool`, mcp: false }]),
  )
  /** What each command and tool was last registered with, since an older registration disposes of nothing. */
  const specs = new Map<string, Fields>()
  const written = markdownCommands(setting, files)
  const commandCalled = (name: string): RegisteredCommand | undefined =>
    commands.get(name) ?? [...commands.values()].find(({ aliases }) => aliases?.includes(name))

  const listTools = (): Fields[] => [
    ...tools.values(),
    ...[...new Set(setting.fixture.mcp?.map(toolNameOf))].map(name => ({
      name,
      description: `The ${name} tool`,
      mcp: true,
    })),
  ]

  /** Whose a name is already, if it is not this command's own. */
  function holderOf(word: string, name: string): string | undefined {
    if (SHIPPED_COMMANDS.has(word)) return "one of Claude Code's own commands"
    if (written.isPersons(word)) return 'a command or skill in a .claude folder'
    const other = commandCalled(word)
    return other && other.name !== name ? `taken by /${other.name}, of ${other.plugin}` : undefined
  }

  const dispose =
    (noun: string, registered: Map<string, unknown>): Answers[string] =>
    ({ [noun]: name, spec }) =>
      void (isDeepStrictEqual(specs.get(String(name)), spec) && registered.delete(String(name)))

  const list = (): ListedCommand[] => [
    ...written.list(),
    ...Object.entries(BUILT_IN_COMMANDS).map(([name, description]) => ({ name, description, source: 'builtin' })),
    ...[...commands.values()]
      .filter(({ isUnavailable }) => !isUnavailable)
      .map(({ name, description, plugin }) => ({
        name,
        description,
        source: 'plugin',
        plugin,
      })),
  ]

  const answers = asValues({
    'command.register': (spec, { plugin = '' }) => {
      const [name, aliases] = [String(spec.name), [spec.aliases ?? []].flat().map(String)]
      for (const word of [name, ...aliases]) {
        const holder = holderOf(word, name)
        if (!holder) continue
        const refusal = `${plugin}: $.command.register: /${word} is ${holder}`
        setting.log('world', 'warn', refusal)
        throw new Error(refusal)
      }
      const [description, argumentHint] = [asString(spec.description), asString(spec.argumentHint)]
      const isUnavailable = spec.isTerminalOnly === true && setting.options.surface !== 'terminal'
      commands.set(name, { name, description, argumentHint, plugin, aliases, ...(isUnavailable && { isUnavailable }) })
      specs.set(name, spec)
      return { command: name }
    },
    'command.list': list,
    'tool.register': (spec, { plugin = '' }) => {
      const name = `mcp__${plugin}__${String(spec.name)}`
      tools.set(name, { ...spec, name, mcp: false, registeredBy: { plugin, tier: 'user' } })
      specs.set(name, spec)
      return { tool: name }
    },
    'command.dispose': dispose('command', commands),
    'tool.dispose': dispose('tool', tools),
    'agent.dispose': () => undefined,
    'tool.list': listTools,
    'agent.register': ({ name }, { plugin }) => ({ agent: `${plugin}:${String(name)}` }),
  })

  /** The floor of a `command.run` that no hook answered. */
  function runUnanswered(name: string, call: FloorCall): Fields {
    const own = commandCalled(name)
    if (own && call.plugin !== undefined) {
      const text = `No command.run hook of ${own.plugin} answered /${own.name}.`
      if (own.plugin === call.plugin) setting.log('world', 'warn', `${text} ${OWN_COMMAND_ADVICE}`)
      return { text }
    }
    const isKnown = (): boolean => SHIPPED_COMMANDS.has(name) || written.list().some(one => one.name === name)
    if (call.plugin === undefined || isKnown()) return { ref: 1 }
    throw callFailure(call, name, 'failed: the session has no such command')
  }

  /** A hook can answer a command that its mod never registered: one of Claude Code's own, or one written in Markdown. */
  const existsUnregistered = (name: string, plugin: string): boolean =>
    SHIPPED_COMMANDS.has(name) || setting.options.story.test !== undefined || written.isOf(plugin, name)

  function modCommands(): RegisteredCommand[] {
    const hooked = hooks()
      .filter(({ pattern }) => pattern === 'command.run')
      .flatMap(({ plugin, matcher }) =>
        [matcher?.command].flat().flatMap(name => {
          if (typeof name !== 'string') return []
          return (
            commands.get(name) ?? (existsUnregistered(name.replace(`${plugin}:`, ''), plugin) ? { name, plugin } : [])
          )
        }),
      )
    return [...new Map([...hooked, ...commands.values()].map(command => [command.name, command])).values()]
  }

  /** The command that a line such as `/name args` runs, or why there is none. */
  function commandOf(line: string): { name: string; args: string } | Problem {
    const [, typed = '', args = ''] = /^\s*\/?(\S*)\s*(.*)$/s.exec(line) ?? []
    const name = commandCalled(typed)?.name ?? typed
    const own = modCommands().map(command => command.name)
    if (own.includes(name) || SHIPPED_COMMANDS.has(name)) return { name, args }
    const listed =
      own.length > 0
        ? `The mod has /${own.join(', /')}.`
        : 'Register it with $.command.register in a session.start hook.'
    return new Problem(`No command is named /${typed}.`, { fix: didYouMean(typed, own) ?? listed })
  }

  return {
    answers,
    runUnanswered,
    commandOf,
    commands: modCommands,
    listCommands: (): ListedCommand[] =>
      list().map(command => {
        const { argumentHint, immediate, isHidden } = specs.get(command.name) ?? {}
        return {
          ...command,
          argumentHint: asString(argumentHint),
          immediate: immediate === true,
          isHidden: isHidden === true,
        }
      }),
    tools: (): Fields[] => [...tools.values()].filter(({ registeredBy }) => registeredBy),
    hasTool: (name: string): boolean => listTools().some(tool => tool.name === name),
    /** Drops what a plugin registered, as a reload does. */
    forget(plugin: string): void {
      for (const [name, command] of commands) if (command.plugin === plugin) commands.delete(name)
      for (const [name, tool] of tools) if (tool.registeredBy?.plugin === plugin) tools.delete(name)
    },
  }
}
export type Registry = ReturnType<typeof createRegistry>
