import type { Registration } from '../../host/host-contract.ts'
import { SHIPPED_COMMANDS } from '../../protocol/shipped-commands.ts'
import { asFields, asString, type Fields } from '../../transcript/fields.ts'
import type { FileTree } from '../files/file-tree.ts'
import { type Answers, asValues, ENGINE, type Setting, shownRoot } from '../setting.ts'

export const BUILT_IN_TOOLS = {
  Agent: 'Hands a task to a subagent',
  AskUserQuestion: 'Asks the person to choose',
  Bash: 'Runs a shell command',
  Edit: 'Replaces text in a file',
  Glob: 'Finds files by name',
  Grep: 'Searches in files',
  Read: 'Reads a file',
  TaskCreate: 'Adds a task',
  TaskGet: 'Shows one task',
  TaskList: 'Shows the tasks',
  TaskUpdate: 'Changes a task',
  WebFetch: 'Fetches a page',
  WebSearch: 'Searches the web',
  Write: 'Writes a file',
}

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
}

const kindOf = (value: unknown): string =>
  typeof value === 'boolean' || typeof value === 'number' ? typeof value : 'text'

function configRows({ options }: Setting): Fields[] {
  const own = options.mods.flatMap((mod, index) =>
    Object.entries(asFields(mod.manifest.userConfig)).map(([name, field]) => {
      const value = (index === 0 ? options.story.options?.[name] : undefined) ?? asFields(field).default ?? ''
      const provider = { plugin: mod.name, tier: 'user' }
      return { key: `${mod.name}.${name}`, label: asFields(field).title ?? name, kind: kindOf(value), value, provider }
    }),
  )
  const builtIn = [
    { key: 'autoCompact', label: 'Auto-compact', kind: 'boolean', value: true },
    { key: 'reduceMotion', label: 'Reduce motion', kind: 'boolean', value: false },
    { key: 'verbose', label: 'Verbose', kind: 'boolean', value: false },
    { key: 'theme', label: 'Theme', kind: 'choice', value: options.theme, options: ['dark', 'light'] },
  ]
  return [...builtIn, ...own].map(row => ({ provider: ENGINE, ...row, isLocked: false }))
}

/** The commands, tools and settings that there are: a few of Claude Code's own, and those that mods register. */
export function createRegistry(setting: Setting, files: FileTree, hooks: () => Registration[]) {
  const commands = new Map<string, RegisteredCommand>()
  const tools = new Map<string, Fields>(
    Object.entries(BUILT_IN_TOOLS).map(([name, description]) => [name, { name, description, mcp: false }]),
  )
  const config = configRows(setting)

  const answers: Answers = {
    ...asValues({
      'command.register': (spec, { plugin = '' }) => {
        const name = String(spec.name)
        if (SHIPPED_COMMANDS.has(name)) {
          const refusal = `${plugin}: $.command.register: /${name} is one of Claude Code's own commands`
          setting.log('world', 'warn', refusal)
          throw new Error(refusal)
        }
        const [description, argumentHint] = [asString(spec.description), asString(spec.argumentHint)]
        commands.set(name, { name, description, argumentHint, plugin, aliases: [spec.aliases].flat() })
        return { command: name }
      },
      'command.list': () => [
        ...Object.entries(BUILT_IN_COMMANDS).map(([name, description]) => ({ name, description, source: 'builtin' })),
        ...[...commands.values()].map(({ name, description, plugin }) => ({
          name,
          description,
          source: 'plugin',
          plugin,
        })),
      ],
      'tool.register': (spec, { plugin }) => {
        const name = `mcp__${plugin}__${String(spec.name)}`
        tools.set(name, { ...spec, name, mcp: false, registeredBy: { plugin, tier: 'user' } })
        return { tool: name }
      },
      'command.dispose': ({ command }) => void commands.delete(String(command)),
      'tool.dispose': ({ tool }) => void tools.delete(String(tool)),
      'agent.dispose': () => undefined,
      'tool.list': () => [...tools.values()],
      'agent.register': ({ name }, { plugin }) => ({ agent: `${plugin}:${String(name)}` }),
      'config.list': () => config,
      'settings.read': () => setting.fixture.settings ?? {},
    }),
    'config.set': ({ key, value }) => {
      const row = config.find(candidate => candidate.key === key)
      if (!row) return { deny: `no setting is named ${String(key)}` }
      row.value = value
      return { value }
    },
  }

  /** A hook can answer a command that its mod never registered: one of Claude Code's own, or one written in Markdown. */
  const existsUnregistered = (name: string, plugin: string): boolean =>
    SHIPPED_COMMANDS.has(name) ||
    setting.options.story.test !== undefined ||
    [`commands/${name}.md`, `skills/${name}/SKILL.md`].some(file =>
      files.find(`${shownRoot({ name: plugin })}/${file}`),
    )

  function modCommands(): RegisteredCommand[] {
    const hooked = hooks()
      .filter(({ pattern }) => pattern === 'command.run')
      .flatMap(({ plugin, matcher }) =>
        [asFields(matcher).command].flat().flatMap(name => {
          if (typeof name !== 'string') return []
          return (
            commands.get(name) ?? (existsUnregistered(name.replace(`${plugin}:`, ''), plugin) ? { name, plugin } : [])
          )
        }),
      )
    return [...new Map([...hooked, ...commands.values()].map(command => [command.name, command])).values()]
  }

  return {
    answers,
    commands: modCommands,
    tools: (): Fields[] => [...tools.values()].filter(({ registeredBy }) => registeredBy),
    commandNames: (): string[] => [...modCommands().map(({ name }) => name), ...SHIPPED_COMMANDS],
    resolveAlias: (name: string): string =>
      [...commands.values()].find(({ aliases }) => aliases?.includes(name))?.name ?? name,
  }
}
export type Registry = ReturnType<typeof createRegistry>
