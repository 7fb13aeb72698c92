import { isDeepStrictEqual } from 'node:util'
import type { Step } from '../../engine/protocol/step.ts'
import { appendSteps } from '../../engine/steps/join.ts'
import { causeOf } from './examine.ts'
import type { RuleName } from './finding.ts'
import { staleDrawings } from './rules/stale-drawing.ts'
import type { Sighting } from './take.ts'

/** Each try is a whole playing. A walk of forty steps comes down to two in about twenty. */
const MOST_TRIES = 100
/** These are found by comparing playings, so no one playing says whether fewer steps would do. */
const UNSHRUNK: RuleName[] = ['unreachable-rows', 'site-not-raised']

function sumWheels(steps: Step[]): Step[] {
  const summed: Step[] = []
  for (const step of steps) {
    const last = summed.at(-1)
    const isOneTurn = last && 'wheel' in last && 'wheel' in step && last.wheel * step.wheel > 0
    if (isOneTurn) summed.splice(-1, 1, { ...step, wheel: last.wheel + step.wheel })
    else summed.push(step)
  }
  return summed
}

/** Ways to say the same in fewer words, each kept only if the cause still shows. */
const SIMPLER: ((steps: Step[]) => Step[])[] = [
  steps => steps.map(step => ('wheel' in step ? { wheel: step.wheel } : step)),
  sumWheels,
  steps => appendSteps([], steps),
]

/** The first sighting of the same cause on these steps, if there is one. */
async function showing({ take, flaw, route }: Sighting, steps: Step[]): Promise<Sighting | undefined> {
  const cause = causeOf(flaw)
  const tried = { ...route, steps }
  if (flaw.rule === 'stale-drawing') {
    const stale = await take.play(tried, { atEnd: playing => staleDrawings(take, playing) })
    const same = stale?.find(each => causeOf(each.flaw) === cause)
    return same && { ...same, take, route: tried }
  }
  let shown: Sighting | undefined
  await take.play(tried, {
    each: async (outcome, playing) => (shown ??= (await take.sightings(outcome, playing.route)).get(cause)),
  })
  return shown
}

/** Leaves out runs of steps, from half of them down to single ones, for as long as the cause still shows. */
export async function shrink(sighting: Sighting): Promise<Sighting> {
  if (UNSHRUNK.includes(sighting.flaw.rule)) return sighting
  let shortest = sighting
  let { steps } = sighting.route
  let tries = 0
  async function attempt(fewer: Step[]): Promise<void> {
    shortest = (await showing(sighting, fewer)) ?? shortest
    steps = shortest.route.steps
  }
  for (let run = steps.length; run > 0 && tries < MOST_TRIES;) {
    const before = steps.length
    for (let end = steps.length; end > 0 && tries++ < MOST_TRIES;) {
      const start = Math.max(0, end - run)
      await attempt(steps.toSpliced(start, end - start))
      end = Math.min(start, steps.length)
    }
    run = Math.min(steps.length, run === 1 && steps.length < before ? 1 : Math.floor(run / 2))
  }
  for (const simplify of SIMPLER) {
    const simpler = simplify(steps)
    if (!isDeepStrictEqual(simpler, steps)) await attempt(simpler)
  }
  return shortest
}
