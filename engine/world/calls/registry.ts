import { asFields, asString, type Fields } from '../../transcript/fields.ts'
import { type Answers, asValues, ENGINE, type Setting } from '../setting.ts'

const BUILT_IN_TOOLS = {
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
  aliases: unknown[]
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
export function createRegistry(setting: Setting) {
  const commands = new Map<string, RegisteredCommand>()
  const tools = new Map<string, Fields>(
    Object.entries(BUILT_IN_TOOLS).map(([name, description]) => [name, { name, description, mcp: false }]),
  )
  const config = configRows(setting)

  const answers: Answers = {
    ...asValues({
      'command.register': (spec, { plugin = '' }) => {
        const name = String(spec.name)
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

  return {
    answers,
    commands: (): RegisteredCommand[] => [...commands.values()],
    commandNames: (): string[] => [...commands.keys(), ...Object.keys(BUILT_IN_COMMANDS)],
    resolveAlias: (name: string): string =>
      [...commands.values()].find(({ aliases }) => aliases.includes(name))?.name ?? name,
  }
}
export type Registry = ReturnType<typeof createRegistry>
