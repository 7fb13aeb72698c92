import { setFlagsFromString } from 'node:v8'

/** The previewer works in short bursts, beside a browser that wants the same cores. Mods have a process of their own. */
const FLAGS = [
  // The first layouts outlive a small young generation, and V8 would then put all later ones in the old one. Dead
  // there, they keep their young parts alive through every minor collection.
  '--no-allocation-site-pretenuring',
  // With inlining, the optimiser takes more processor time during a save than the code that it optimises.
  '--no-turbo-inlining',
]

export function tuneForBursts(): void {
  for (const flag of FLAGS) setFlagsFromString(flag)
}
