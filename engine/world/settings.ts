import { type Fields, fieldsOf, isFields } from '../protocol/fields.ts'
import { resolveFixturePath } from './files/create-files.ts'
import type { FileTree } from './files/file-tree.ts'
import type { Setting } from './setting.ts'

export type SettingsLayer = { source: string; settings: Fields }
export type PermissionRule = { behavior: 'allow' | 'deny' | 'ask'; rule: string; source: string }

/** From the lowest precedence to the highest. No story has settings from a flag or a policy. */
const FILES = {
  user: '~/.claude/settings.json',
  project: '.claude/settings.json',
  local: '.claude/settings.local.json',
}

/** Objects are merged, lists are joined without repeats, and of anything else the later stands. */
function merge(under: Fields, over: Fields): Fields {
  const merged = Object.entries(over).map(([key, later]) => {
    const earlier = under[key]
    if (Array.isArray(earlier) && Array.isArray(later)) return [key, [...new Set([...earlier, ...later])]]
    return [key, isFields(earlier) && isFields(later) ? merge(earlier, later) : later]
  })
  return { ...under, ...Object.fromEntries(merged) }
}

export const mergeLayers = (layers: SettingsLayer[]): Fields => layers.map(({ settings }) => settings).reduce(merge, {})

/** Claude Code's settings, read from the world's files at each call. The story's `settings` are the user's. */
export class Settings {
  readonly #setting: Setting
  readonly #files: FileTree
  #written: Fields = {}

  constructor(setting: Setting, files: FileTree) {
    this.#setting = setting
    this.#files = files
  }

  /** Claude Code skips a file that it cannot read. */
  #read(path: string): Fields {
    try {
      return fieldsOf(JSON.parse(this.#files.text(path)?.replace(/^\ufeff/, '') ?? '{}'))
    } catch {
      return {}
    }
  }

  /** Those that hold something, of the files that `isWanted`. */
  layers(isWanted = (_source: string, _path: string) => true): SettingsLayer[] {
    const { cwd, fixture } = this.#setting
    return Object.entries(FILES).flatMap(([source, file]) => {
      const path = resolveFixturePath(cwd, file)
      if (!isWanted(source, path)) return []
      const over = source === 'user' ? [fixture.settings ?? {}, this.#written] : []
      const settings = over.reduce(merge, this.#read(path))
      return Object.keys(settings).length > 0 ? { source, settings } : []
    })
  }

  /** As `/config` does. */
  write(change: Fields): void {
    this.#written = merge(this.#written, change)
  }

  /** A real folder's settings are left out: the variables that a story has are never the machine's. */
  variable(name: string): string | undefined {
    const env = fieldsOf(mergeLayers(this.layers((_, path) => !this.#files.mountOf(path))).env)
    return Object.hasOwn(env, name) ? String(env[name]) : undefined
  }

  permissionRules(): PermissionRule[] {
    return this.layers().flatMap(({ source, settings }) =>
      (['allow', 'deny', 'ask'] as const).flatMap(behavior =>
        [fieldsOf(settings.permissions)[behavior] ?? []].flat().map(rule => ({ behavior, rule: String(rule), source })),
      ),
    )
  }
}
