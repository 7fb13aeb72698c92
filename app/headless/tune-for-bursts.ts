import { setFlagsFromString } from 'node:v8'

/** For work that comes in short bursts: a save or a scroll in the previewer, or a file of bare trees. Mods run elsewhere. */
const FLAGS = [
  // With pretenuring, dead layouts survive minor collections: each moves megabytes to the old generation in a scroll.
  '--no-allocation-site-pretenuring',
  // With inlining, the optimiser takes more processor time in a burst than the code that it optimises.
  '--no-turbo-inlining',
]

export function tuneForBursts(): void {
  for (const flag of FLAGS) setFlagsFromString(flag)
}
