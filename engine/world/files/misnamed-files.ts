import { distance } from 'fastest-levenshtein'
import type { MissingFixture } from '../../protocol/log.ts'
import type { UnusedFixture } from '../../protocol/world-fixture.ts'
import type { Setting } from '../setting.ts'
import { resolveFixturePath } from './create-files.ts'
import type { FileTree } from './file-tree.ts'

const MOST_SLIPS = 2

/** Most files that a mod never opens are only scenery. One is unused when it is all but a path that the mod lacked. */
export function misnamedFiles(
  { cwd, fixture }: Setting,
  files: FileTree,
  unanswered: MissingFixture[],
): UnusedFixture[] {
  const lacked = unanswered.filter(({ event }) => event.startsWith('fs.')).map(({ summary }) => summary)
  const isSlip = (path: string, other: string): boolean =>
    path !== other &&
    // `2.log` beside `1.log` is another file of a series.
    path.replace(/\d+/g, '') !== other.replace(/\d+/g, '') &&
    distance(path.toLowerCase(), other.toLowerCase()) <= MOST_SLIPS
  return Object.keys(lacked.length > 0 ? (fixture.files ?? {}) : {})
    .map(name => resolveFixturePath(cwd, name))
    .filter(path => !files.wasLookedAt(path) && lacked.some(other => isSlip(path, other)))
    .map(summary => ({ field: 'files', summary }))
}
