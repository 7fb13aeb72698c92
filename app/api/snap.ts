import type { Run, SnapOptions } from '../snapshots/snap-contract.ts'
import { snap as runSnap } from '../snapshots/snap.ts'

/** Compares each story on each surface with its baseline. What changed is kept in the returned run's folder. */
export const snap: (options: SnapOptions) => Promise<Run> = runSnap
