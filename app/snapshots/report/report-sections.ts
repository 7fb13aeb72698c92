import { isDeepStrictEqual } from 'node:util'
import type { Run } from '../snap-contract.ts'
import { isFailure, type SnapshotResult } from '../snapshot-result.ts'

const UPDATE = '<code>modstage snap --update</code>'

/** In the order that they are best dealt with. The advice is HTML. */
const SECTIONS = {
  error: { heading: 'Errors', advice: 'Mend these first. A story with a fault has no picture to compare or to save.' },
  change: { heading: 'Changes', advice: `If they are what you meant, run ${UPDATE}.` },
  new: { heading: 'New', advice: `These have no baseline yet. ${UPDATE} writes them.` },
  obsolete: { heading: 'Obsolete', advice: 'No story checks these baselines any more.' },
}
type Kind = keyof typeof SECTIONS

/** One change, or all of a story's snapshots that failed for one reason. */
export type Entry = { run: Run; results: [SnapshotResult, ...SnapshotResult[]] }

export type Section = { kind: Kind; heading: string; advice: string; stories: Map<string, Entry[]> }

function kindOf({ status, evidence }: SnapshotResult): Kind {
  if (status === 'fail' && evidence) return 'change'
  return status === 'missing' ? 'new' : status === 'obsolete' ? status : 'error'
}

const causeOf = ({ reason, place, trail, fix }: SnapshotResult): unknown[] => [reason, place, trail, fix]

/** The failures, by kind and then by story. */
export function sectionsOf(runs: Run[]): Section[] {
  const sections = (Object.keys(SECTIONS) as Kind[]).map(kind => {
    const stories: Section['stories'] = new Map()
    for (const run of runs) {
      for (const result of run.results.filter(each => isFailure(each) && kindOf(each) === kind)) {
        const title = [result.mod, result.story].filter(Boolean).join(' › ')
        const entries = stories.get(title) ?? []
        const same =
          !result.evidence && entries.find(({ results }) => isDeepStrictEqual(causeOf(results[0]), causeOf(result)))
        if (same) same.results.push(result)
        else stories.set(title, [...entries, { run, results: [result] }])
      }
    }
    return { kind, ...SECTIONS[kind], stories }
  })
  return sections.filter(({ stories }) => stories.size > 0)
}
