import { basename } from 'node:path'
import { type BaselineStore, baselineStoreOf } from '../../engine/loader/baseline-store.ts'
import { loadMod } from '../../engine/loader/load-mod.ts'
import type { LoadedMod } from '../../engine/loader/loaded-mod.ts'
import { Problem } from '../../engine/protocol/problem.ts'
import type { LoadedStory } from '../../engine/protocol/story.ts'
import { loadSnapshotStories } from '../../engine/stories/load-stories.ts'
import type { Headless } from '../headless/open-headless.ts'
import { asFinding, type SnapshotResult } from './snapshot-result.ts'

/** A mod with the stories that have snapshots. `passedOver` says, by name, why a story was tried and not found. */
export type Member = { mod: LoadedMod; store: BaselineStore; stories: LoadedStory[]; passedOver: Map<string, string> }

export type Cast = { members: Member[]; unreadable: SnapshotResult[]; notes: string[] }

const hasNoInterface = ({ origin, expect }: LoadedStory): boolean => origin === 'found' && expect?.blank === true

function refuseSharedStore({ members }: Cast, mod: LoadedMod, { folder }: BaselineStore): void {
  const other = members.find(({ store }) => store.folder === folder)
  if (!other) return
  throw new Problem(`${mod.root} and ${other.mod.root} would both keep their baselines here`, {
    place: { file: folder },
    fix: 'Give the two mods different names.',
  })
}

/** A mod that cannot be read does not stop the others. */
export async function readCast(folders: string[], { host, measure }: Headless): Promise<Cast> {
  const cast: Cast = { members: [], unreadable: [], notes: [] }
  for (const folder of folders) {
    try {
      const mod = await loadMod(folder)
      const store = baselineStoreOf(mod)
      refuseSharedStore(cast, mod, store)
      const passedOver = new Map<string, string>()
      const onPassedOver = (name: string, reason: string): void => void passedOver.set(name, reason)
      const stories = await loadSnapshotStories({ host, mod, measure, onPassedOver })
      for (const { name, advice } of stories.filter(hasNoInterface)) {
        onPassedOver(name, 'the mod has no interface')
        cast.notes.push(`${mod.name} has no interface, so it has no snapshots. ${advice}`)
      }
      cast.members.push({ mod, store, passedOver, stories: stories.filter(story => !hasNoInterface(story)) })
    } catch (error) {
      const name = basename(folder)
      cast.unreadable.push({ id: name, mod: name, story: null, surface: null, ...asFinding(error) })
    }
  }
  return cast
}
