import type { Fields } from '../../protocol/fields.ts'
import { isHosting } from '../../protocol/surface.ts'
import { type Answers, asValues, ENGINE, type Setting } from '../setting.ts'
import { mergeLayers, type Settings } from '../settings.ts'

type ConfigRow = Fields & { key: string; kind: string; value: unknown; options?: unknown[] }

const SWITCHES = {
  on: `autoCompact idleCompaction autoContinueAtUsageLimit tips recap checkpoints workflows progressBar turnDuration
    workflowKeywordTriggerEnabled useAutoModeDuringPlan gitignore copyOnSelect autoScroll leftArrowOpensAgents prStatus`,
  off: 'reduceMotion verbose copyFullResponse defaultToAgentsView externalEditorContext autoConnectIde chrome',
}
/** Each starts as its first choice. */
const CHOICES = {
  timeFormat: 'auto 12-hour 24-hour 24-hour-utc',
  permissionMode: 'default plan acceptEdits auto dontAsk',
  worktreeBaseRef: 'fresh head',
  theme: 'auto dark light light-daltonized dark-daltonized light-ansi dark-ansi',
  notifChannel: 'auto iterm2 terminal_bell iterm2_with_bell kitty ghostty notifications_disabled',
  outputStyle: 'default Proactive Concise Explanatory Learning',
  editor: 'normal vim',
  askUserQuestionTimeout: 'never 60s 5m 10m',
  model: 'default sonnet opus haiku fable best sonnet[1m] opus[1m] fable[1m] opusplan',
  dialogExpiry: 'default 60s 5m 10m never',
}

const labelOf = (key: string): string =>
  key.replace(/[A-Z]/g, letter => ` ${letter.toLowerCase()}`).replace(/^./, letter => letter.toUpperCase())

function configRows({ options: { mods, story, surface, theme } }: Setting): ConfigRow[] {
  const shipped = [
    ...Object.entries(SWITCHES).flatMap(([state, keys]) =>
      keys.split(/\s+/).map(key => ({ key, kind: 'boolean', value: state === 'on' })),
    ),
    ...Object.entries(CHOICES).map(([key, choices]) => {
      const options = choices.split(' ')
      return { key, kind: 'choice', value: key === 'theme' ? theme : options[0], options }
    }),
    { key: 'language', kind: 'text', value: 'English' },
  ].map(row => ({ ...row, label: labelOf(row.key), provider: ENGINE }))
  // As recorded, a hosted session lists no mod's options.
  const own = (isHosting(surface) ? [] : mods).flatMap((mod, index) =>
    Object.entries(mod.manifest.userConfig ?? {}).map(([name, field]) => {
      const { title = name, description, type, options, default: fallback = '' } = field
      return {
        key: `${mod.name}.${name}`,
        label: title,
        ...(description !== undefined && { description }),
        kind: type === 'boolean' || type === 'number' ? type : 'text',
        ...(Array.isArray(options) && { kind: 'choice', options }),
        value: (index === 0 ? story.options?.[name] : undefined) ?? fallback,
        provider: { plugin: `${mod.name}@inline`, tier: 'user' },
      }
    }),
  )
  return [...shipped, ...own].map(row => ({ ...row, isLocked: false }))
}

function misfit({ kind, options }: ConfigRow, value: unknown): string | undefined {
  if (options) return options.includes(value) ? undefined : `it is one of ${options.join(', ')}`
  const type = kind === 'text' ? 'string' : kind
  return typeof value === type ? undefined : `it is a ${type}`
}

function optionAt(key: string): { plugin: string; name: string } | undefined {
  const [, plugin, name = ''] = /^(.+?)\.(.+)$/.exec(key) ?? []
  return plugin ? { plugin, name } : undefined
}

/** Most of Claude Code's own rows are kept elsewhere than in the settings. */
function asSettings(key: string, value: unknown): Fields {
  const option = optionAt(key)
  if (option) return { pluginConfigs: { [`${option.plugin}@inline`]: { options: { [option.name]: value } } } }
  return key === 'language' ? { language: value } : {}
}

/** How Claude Code is set up: `$.settings`, `$.config`, `$.env`, and the state that the engine owns. */
export function settingsCalls(setting: Setting, settings: Settings): Answers {
  const { env, options } = setting
  const config = configRows(setting)
  const layers = ({ source }: Fields) => settings.layers(one => source === undefined || one === source)
  const engineState = new Map<unknown, () => unknown>([
    ['mode', () => 'default'],
    ['rules', () => ({ rules: settings.permissionRules(), directories: [] })],
    ['servers', () => []],
    ['plugins', () => options.mods.map(({ name }) => ({ name, scope: 'session', state: 'enabled' }))],
    ['focus', () => 'unknown'],
  ])

  return {
    ...asValues({
      'settings.layers': layers,
      'settings.read': input => mergeLayers(layers(input)),
      'state.get': ({ key }) => ({ value: engineState.get(key)?.(), version: engineState.has(key) ? 1 : 0 }),
      'env.get': ({ name }) => (env.changed.has(name) ? undefined : settings.variable(name)) ?? env.get(name),
      'env.set': ({ name, value }) => {
        env.set(name, value)
        return {}
      },
      'config.list': () => config,
    }),
    'config.set': ({ key, value }) => {
      const row = config.find(candidate => candidate.key === key)
      if (!row) return { deny: `no setting is named ${String(key)}` }
      const deny = misfit(row, value)
      if (deny) return { deny }
      const option = optionAt(row.key)
      if (option && row.value !== value) options.onOption?.(option.plugin, { [option.name]: value })
      row.value = value
      settings.write(asSettings(row.key, value))
      return { value }
    },
  }
}
