import { readdirSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { hasBaselines, storeName, storyFoldersIn } from '../../../engine/loader/baseline-store.ts'
import { isPlugin } from '../../../engine/loader/find-mods.ts'
import type { LoadedMod } from '../../../engine/loader/loaded-mod.ts'
import { readConfig } from '../../../engine/loader/read-config.ts'
import { pluginName, readManifest } from '../../../engine/loader/read-manifest.ts'
import { isFolder } from '../../../engine/loader/read-text.ts'
import { repositoryOf } from '../../../engine/loader/repository.ts'
import { git } from '../../headless/git.ts'

const SEARCH_DEPTH = 6

const foldersIn = (folder: string): string[] =>
  (isFolder(folder) ? readdirSync(folder, { withFileTypes: true }) : [])
    .filter(entry => entry.isDirectory() && !['.git', 'node_modules'].includes(entry.name))
    .map(({ name }) => join(folder, name))

const pluginsUnder = (folder: string, depth: number): string[] => [
  ...(isPlugin(folder) ? [folder] : []),
  ...(depth > 0 ? foldersIn(folder).flatMap(child => pluginsUnder(child, depth - 1)) : []),
]

function without(stores: string[], plugins: string[]): string[] {
  const names = new Set(plugins.map(root => storeName(pluginName(root, readManifest(root).manifest))))
  return stores.filter(store => !names.has(basename(store).normalize('NFC')))
}

/** Baselines in these mods' configured folders that are under no plugin's name, as after a rename. */
export function strayStores(mods: string[]): string[] {
  const folders = new Set(mods.flatMap(root => readConfig(root).snapshotsDir ?? []))
  return [...folders].flatMap(folder => {
    const others = without(foldersIn(folder), mods).filter(store => storyFoldersIn(store).length > 0)
    return others.length > 0 ? without(others, pluginsUnder(repositoryOf(folder) ?? dirname(folder), SEARCH_DEPTH)) : []
  })
}

/** For a mod with no baselines: the committed ones under its name, as after its config was deleted or misnamed. */
export function lostStore(mod: Pick<LoadedMod, 'root' | 'name'>): string | undefined {
  if (hasBaselines(mod)) return undefined
  const listed = git(mod.root, 'ls-files', '-z', '--', `:(top,glob)**/${storeName(mod.name)}/*/*.txt`) ?? ''
  const stores = new Set(listed.split('\0').flatMap(file => (file ? resolve(mod.root, file, '..', '..') : [])))
  return [...stores].find(store => storyFoldersIn(store).length > 0)
}
