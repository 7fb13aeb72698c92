import { rmSync } from 'node:fs'
import { basename, join } from 'node:path'
import { CONFIG_FILE } from '../../engine/loader/read-config.ts'
import { refuseLinks } from '../output/work-folder.ts'
import { findObsolete, removeObsolete } from './baseline/obsolete.ts'
import { lostStore, strayStores } from './baseline/stray-stores.ts'
import { causeOfObsolete } from './obsolete-cause.ts'
import { snapshotsOf, takesOf } from './plan.ts'
import type { Member } from './read-cast.ts'
import type { SnapshotResult } from './snapshot-result.ts'

/** `prune: 'held'` is a `--prune` in a run that has failed, which removes nothing. */
export type Pruning = 'now' | 'held' | 'no'

const FIXES: Record<Pruning, string | undefined> = {
  now: undefined,
  held: '--prune keeps it until every story passes.',
  no: 'If it is meant to be gone, `modstage snap --prune` removes it.',
}

/** A result for each baseline that no story checks. Pruning also removes the PNGs of a mod that keeps none. */
export function checkObsolete(member: Member, pruning: Pruning): SnapshotResult[] {
  const { mod, store, stories } = member
  const wanted = stories
    .flatMap(story => takesOf(mod, story).flatMap(snapshotsOf))
    .map(({ name }) => join(store.folder, name).normalize('NFC'))
  const isRemoved = pruning === 'now'
  if (isRemoved) refuseLinks(mod.root, store.folder)
  if (isRemoved && !store.keepsPictures) {
    for (const base of wanted) {
      refuseLinks(mod.root, join(base, '..'))
      rmSync(`${base}.png`, { force: true })
    }
  }
  return findObsolete(store.folder, new Set(wanted)).map(obsolete => {
    const { base, storyFolder, surface } = obsolete
    const { cause, place, fix = FIXES[pruning] } = causeOfObsolete(member, obsolete) ?? {}
    if (isRemoved) removeObsolete(obsolete)
    return {
      id: `${mod.name} > ${storyFolder} > ${basename(base)}`,
      mod: mod.name,
      story: storyFolder,
      surface,
      status: 'obsolete',
      reason: `no story checks this baseline${cause ? `: ${cause}` : ''}${isRemoved ? '; it was removed' : ''}`,
      baseline: base,
      place,
      ...(isRemoved ? { isRemoved } : { fix }),
    }
  })
}

const storeResult = (store: string, cause: string, fix: string): SnapshotResult => ({
  id: basename(store),
  mod: basename(store),
  story: null,
  surface: null,
  status: 'error',
  reason: `${cause}, so nothing checks these baselines`,
  place: { file: store },
  fix,
})

/** A result for each whole folder of baselines that no mod is compared with. */
export const checkStores = (members: Member[]): SnapshotResult[] => [
  ...strayStores(members.map(({ mod }) => mod.root)).map(store =>
    storeResult(
      store,
      `no mod in the repository is named ${basename(store)}`,
      'If the mod was renamed, rename this folder too. If it is gone, delete the folder.',
    ),
  ),
  ...members
    .flatMap(({ mod }) => lostStore(mod) ?? [])
    .map(store =>
      storeResult(
        store,
        `no ${CONFIG_FILE} of the mod leads here`,
        'Name the folder above this one as "snapshots": { "dir" } there. If they are meant to be gone, delete them.',
      ),
    ),
]
