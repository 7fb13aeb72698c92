import { existsSync, readdirSync, readFileSync, rmdirSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { BASELINE_FILE } from '../../../engine/loader/baseline-store.ts'
import type { Surface } from '../../../engine/protocol/surface.ts'
import { readPngLabel } from './png-label.ts'

/** A baseline that no story makes any more. `base` is its path less the extension. */
export type Obsolete = { base: string; storyFolder: string; surface: Surface; files: string[] }

/** A file is ours by its name and by the mark inside it, so a user's own picture or note is never removed. */
function isOurs(file: string): boolean {
  const content = readFileSync(file)
  return file.endsWith('.png')
    ? readPngLabel(content) !== undefined
    : content.subarray(0, 32).includes('modstage snapshot, format')
}

/** `wanted` holds the path, less the extension, of every baseline that the mod's stories make. */
export function findObsolete(folder: string, wanted: Set<string>): Obsolete[] {
  const found = new Map<string, Obsolete>()
  const stories = existsSync(folder)
    ? readdirSync(folder, { withFileTypes: true }).filter(entry => entry.isDirectory())
    : []
  for (const story of stories) {
    for (const entry of readdirSync(join(folder, story.name), { withFileTypes: true })) {
      const surface = BASELINE_FILE.exec(entry.name)?.[1] as Surface | undefined
      const file = join(folder, story.name, entry.name)
      const base = file.slice(0, -'.txt'.length)
      // macOS may hand back a name decomposed.
      if (!surface || !entry.isFile() || wanted.has(base.normalize('NFC')) || !isOurs(file)) continue
      found.set(base, { base, storyFolder: story.name, surface, files: [...(found.get(base)?.files ?? []), file] })
    }
  }
  return [...found.values()].toSorted((a, b) => (a.base < b.base ? -1 : 1))
}

export function removeObsolete({ base, files }: Obsolete): void {
  for (const file of files) rmSync(file)
  if (readdirSync(dirname(base)).length === 0) rmdirSync(dirname(base))
}
