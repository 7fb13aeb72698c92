import { setFlagsFromString } from 'node:v8'

/** The previewer works in short bursts, beside a browser that wants the same cores. Mods have a process of their own. */
const FLAGS = [
  // With pretenuring, dead layouts survive minor collections: each moves megabytes to the old generation in a scroll.
  '--no-allocation-site-pretenuring',
  // With inlining, the optimiser takes more processor time during a save than the code that it optimises.
  '--no-turbo-inlining',
]

export function tuneForBursts(): void {
  for (const flag of FLAGS) setFlagsFromString(flag)
}
