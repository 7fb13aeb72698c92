import { readdirSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { isFields } from '../protocol/fields.ts'
import { Problem } from '../protocol/problem.ts'
import { hooksFileOf, readHooksFiles } from './read-hooks-file.ts'
import { readJson } from './read-json.ts'
import { manifestOf, readManifest } from './read-manifest.ts'
import { isFile, isFolder } from './read-text.ts'
import { isInside } from './resolve-import.ts'

/** How far beneath a folder its mods are looked for: `plugins/NAME` is two levels. */
const SEARCH_DEPTH = 2

const isPlugin = (folder: string): boolean => isFile(manifestOf(folder)) || isFile(hooksFileOf(folder))

/** A plugin of skills or command hooks alone is no mod. One whose hooks.json is broken may be, so it is reported. */
const isMod = (folder: string): boolean =>
  readHooksFiles(folder, readManifest(folder).manifest).some(({ mayNameModule }) => mayNameModule)

function listedIn(root: string): string[] {
  const file = join(root, '.claude-plugin', 'marketplace.json')
  if (!isFile(file)) return []
  const { value } = readJson(file, { allowsBom: true })
  if (!isFields(value) || !Array.isArray(value.plugins)) return []
  const base =
    isFields(value.metadata) && typeof value.metadata.pluginRoot === 'string' ? value.metadata.pluginRoot : ''
  return value.plugins
    .flatMap(entry => (isFields(entry) && typeof entry.source === 'string' ? [entry.source] : []))
    .flatMap(source => [resolve(root, source), resolve(root, base, source)])
    .filter(folder => isInside(root, folder) && isMod(folder))
}

function foundIn(folder: string, depth: number): string[] {
  if (isPlugin(folder)) return isMod(folder) ? [folder] : []
  if (depth === 0) return []
  let names: string[]
  try {
    names = readdirSync(folder)
  } catch {
    return []
  }
  return names
    .filter(name => !name.startsWith('.') && name !== 'node_modules')
    .sort()
    .flatMap(name => foundIn(join(folder, name), depth - 1))
}

function enclosingPlugin(path: string): string | undefined {
  if (isPlugin(path)) return path
  return dirname(path) === path ? undefined : enclosingPlugin(dirname(path))
}

/** The mods that a path means: itself, those of a marketplace or a folder of mods, or the one that it lies in. */
export function findMods(path: string): string[] {
  const start = resolve(path)
  if (!isFolder(start) && !isFile(start)) {
    throw new Problem('There is no such folder.', { place: { file: start }, fix: "Name a mod's folder.", exitCode: 2 })
  }
  const listed = listedIn(start)
  const mods = listed.length > 0 ? listed : foundIn(start, SEARCH_DEPTH)
  if (mods.length > 0) return [...new Set(mods)]
  const enclosing = enclosingPlugin(start)
  if (enclosing) return [enclosing]
  throw new Problem('This folder is no mod, and holds none.', {
    place: { file: start },
    fix: 'Name a folder that has .claude-plugin/plugin.json and hooks/hooks.json.',
    exitCode: 2,
  })
}
