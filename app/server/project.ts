import { basename, relative, sep } from 'node:path'
import { findMods } from '../../engine/loader/find-mods.ts'
import type { LogEntry } from '../../engine/protocol/log.ts'
import type { LoadedStory } from '../../engine/protocol/story.ts'
import type { Grants } from '../../engine/world/world-contract.ts'
import type { Trouble } from '../wire/messages.ts'

export type ProjectOptions = {
  /** A mod, a folder of mods or a marketplace. */
  path: string
  grants: Grants
  transcript?: string
  /** What a page that names no mod and no story opens. */
  story?: string
  onLog(entry: LogEntry): void
  onTrouble(trouble: Trouble): void
}

/** A story, and the list that it was chosen from. */
export type ShownStory = { story: LoadedStory; among: LoadedStory[] }

/** What the command line named, shared by every open page. */
export type Project = ProjectOptions & {
  /** Each mod's folder, by the name that the page knows it by. The page can name no other. */
  folders(): Map<string, string>
  /** The results of a story's granted effects, so that a second page or a reload runs none again. */
  recordedFor(folder: string, story: string): Grants['recorded']
  /** The values that were typed for a mod's sensitive options. They are never written anywhere. */
  secretsFor(folder: string): Map<string, unknown>
  /** The stories that a page has shown, by name. A reload or Back may ask for one that is no longer found. */
  shownFor(folder: string): Map<string, ShownStory>
}

function nameFolders(path: string): Map<string, string> {
  const folders = findMods(path)
  const areDistinct = new Set(folders.map(folder => basename(folder))).size === folders.length
  const nameOf = (folder: string): string =>
    areDistinct ? basename(folder) : relative(path, folder).replaceAll(sep, '/')
  return new Map(folders.map(folder => [nameOf(folder), folder]))
}

function mapAt<Value>(maps: Map<string, Map<string, Value>>, key: string): Map<string, Value> {
  const map = maps.get(key) ?? new Map<string, Value>()
  maps.set(key, map)
  return map
}

export function createProject(options: ProjectOptions): Project {
  const recorded = new Map<string, Grants['recorded']>()
  const secrets = new Map<string, Map<string, unknown>>()
  const shown = new Map<string, Map<string, ShownStory>>()
  let folders = nameFolders(options.path)
  return {
    ...options,
    folders() {
      try {
        folders = nameFolders(options.path)
      } catch {
        // A manifest that is being rewritten must not empty the list. Loading the mod says what is wrong with it.
      }
      return folders
    },
    recordedFor: (folder, story) => mapAt(recorded, JSON.stringify([folder, story])),
    secretsFor: folder => mapAt(secrets, folder),
    shownFor: folder => mapAt(shown, folder),
  }
}
