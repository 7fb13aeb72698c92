import { readdirSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { type Fields, isFields } from '../protocol/fields.ts'
import { Problem } from '../protocol/problem.ts'
import { hasBaselines } from './baseline-store.ts'
import { hooksFileOf, readHooksFiles } from './read-hooks-file.ts'
import { readJson } from './read-json.ts'
import { manifestOf, pluginName, readManifest } from './read-manifest.ts'
import { isFile, isFolder } from './read-text.ts'
import { isInside } from './resolve-import.ts'

/** How far beneath a folder its mods are looked for: `plugins/NAME` is two levels. */
const SEARCH_DEPTH = 2

export const marketplaceOf = (folder: string): string => join(folder, '.claude-plugin', 'marketplace.json')

export const isPlugin = (folder: string): boolean => isFile(manifestOf(folder)) || isFile(hooksFileOf(folder))

/**
 * A plugin of skills or command hooks alone is no mod. One whose hooks.json is broken may be, so it is reported. One
 * that has baselines was a mod, and passing over it would leave them unchecked.
 */
function isMod(root: string): boolean {
  const { manifest } = readManifest(root)
  if (readHooksFiles(root, manifest).some(({ mayNameModule }) => mayNameModule)) return true
  const name = pluginName(root, manifest)
  if (!hasBaselines({ root, name })) return false
  throw new Problem(`${name} has baselines, and no hooks module any more.`, {
    place: { file: hooksFileOf(root) },
    fix: 'Name the module there, as { "modules": ["./register.tsx"] }. If it is no longer a mod, delete its baselines.',
  })
}

/** `git mv` leaves the old folder behind when it holds ignored files, such as `.modstage`. */
const holdsFiles = (folder: string): boolean =>
  isFolder(folder) && readdirSync(folder).some(name => !/^(\.(?!claude-plugin$|\w+\.json$).*|node_modules)$/.test(name))

/** The mods that a marketplace keeps in its own folder. A source that is an object lies in another repository. */
function listedIn(root: string): string[] {
  const file = marketplaceOf(root)
  if (!isFile(file)) return []
  const { value, placeOf } = readJson(file, { allowsBom: true })
  if (!isFields(value) || !Array.isArray(value.plugins)) return []
  const base =
    isFields(value.metadata) && typeof value.metadata.pluginRoot === 'string' ? value.metadata.pluginRoot : ''
  return value.plugins.flatMap((entry: unknown, index) => {
    const { source, name = source } = isFields(entry) ? entry : ({} as Fields)
    if (typeof source !== 'string') return []
    const named = [resolve(root, source), resolve(root, base, source)].filter(folder => isInside(root, folder))
    const folders = named.filter(holdsFiles)
    if (folders.length > 0) return folders.filter(isMod)
    const where = named.length > 0 ? 'where there is no plugin' : 'which is outside the marketplace'
    throw new Problem(`The marketplace lists "${String(name)}" at ${source}, ${where}.`, {
      place: placeOf(['plugins', index, 'source']),
      fix: 'Correct its "source", or take the entry out.',
    })
  })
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

export function enclosingPlugin(path: string): string | undefined {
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
