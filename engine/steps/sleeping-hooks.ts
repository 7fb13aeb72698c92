import type { Sleeper } from '../host/host-contract.ts'
import { type Fault, NEVER_ANSWERED } from '../protocol/fault.ts'
import type { Step } from '../protocol/step.ts'
import { waitSteps } from './join.ts'
import type { Player } from './player.ts'

/** The wait in which each of these hooks answers, or runs out of time. */
export const outwaitSteps = (sleepers: Sleeper[]): Step[] =>
  waitSteps(Math.max(0, ...sleepers.map(({ leftMs }) => leftMs)))

/** Lets the clock run on at a story's end, and gives the hooks that never answer. One with controls may be waiting for the person. */
export async function lateFaults(player: Player): Promise<Fault[]> {
  const steps = outwaitSteps((await player.sleepers()).filter(({ hasControls }) => !hasControls))
  const faults: Fault[] = []
  for await (const { outcome } of player.play(steps, { missed: 'stop' })) faults.push(...outcome.faults)
  return faults.filter(({ fix }) => fix === NEVER_ANSWERED)
}
