import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { Problem } from '../protocol/problem.ts'
import { SURFACES, THEMES } from '../protocol/surface.ts'
import { safeName } from '../wording/safe-name.ts'
import type { LoadedMod } from './loaded-mod.ts'
import { readConfig } from './read-config.ts'
import { isFolder } from './read-text.ts'

/** `[STEP.]SURFACE.THEME.txt` or `.png`. Its one group is the surface. */
export const BASELINE_FILE = new RegExp(
  `^(?:[^.]+\\.)?(${SURFACES.join('|')})\\.(?:${THEMES.join('|')})\\.(?:txt|png)$`,
)

/** Where a mod's baselines lie, a folder for each story, and whether a PNG goes beside each text. */
export type BaselineStore = { folder: string; keepsPictures: boolean }

type Mod = Pick<LoadedMod, 'root' | 'name'>

/** The names of the folders in a store that hold a baseline. macOS may hand a name back decomposed. */
export const storyFoldersIn = (folder: string): string[] =>
  (isFolder(folder) ? readdirSync(folder, { withFileTypes: true }) : [])
    .filter(
      entry => entry.isDirectory() && readdirSync(join(folder, entry.name)).some(file => BASELINE_FILE.test(file)),
    )
    .map(({ name }) => name.normalize('NFC'))

/** A mod's folder in a config's `dir`, which mods may share. */
export const storeName = (name: string): string =>
  safeName(/^[a-z0-9-]+$/.test(name) ? name.replaceAll('-', ' ') : name)

/** Baselines that a mod already has in its own folder stay there, whatever the config says of new ones. */
export function baselineStoreOf({ root, name }: Mod): BaselineStore {
  const { snapshotsDir, keepsPictures } = readConfig(root)
  const own = join(root, '__snapshots__')
  if (snapshotsDir === undefined) return { folder: own, keepsPictures }
  const configured = join(snapshotsDir, storeName(name))
  if (storyFoldersIn(own).length === 0) return { folder: configured, keepsPictures }
  if (storyFoldersIn(configured).length === 0) return { folder: own, keepsPictures }
  throw new Problem(`${name} has baselines both here and in ${configured}.`, {
    place: { file: own },
    fix: 'Delete the older of the two folders.',
  })
}

export const hasBaselines = (mod: Mod): boolean => storyFoldersIn(baselineStoreOf(mod).folder).length > 0
