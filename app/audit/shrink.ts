import { isDeepStrictEqual } from 'node:util'
import type { Step } from '../../engine/protocol/step.ts'
import { appendSteps } from '../../engine/steps/join.ts'
import { causeOf } from './examine.ts'
import type { RuleName } from './finding.ts'
import { staleDrawings } from './rules/stale-drawing.ts'
import type { Route, Sighting } from './take.ts'

/** Each try is a whole playing. A walk of forty steps comes down to two in about twenty. */
const MOST_TRIES = 100
/** These are found by comparing playings, so no one playing says whether fewer steps would do. */
const UNSHRUNK: RuleName[] = ['dirty-data', 'unreachable-rows', 'site-not-raised']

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

/** The steps up to the first frame that shows the same cause, if one does. */
async function showing({ take, flaw, route }: Sighting, steps: Step[]): Promise<Step[] | undefined> {
  const cause = causeOf(flaw)
  let shown: Step[] | undefined
  const tried = { ...route, steps }
  if (flaw.rule === 'stale-drawing') {
    const stale = await take.play(tried, { atEnd: playing => staleDrawings(take, playing) })
    return stale?.some(each => causeOf(each.flaw) === cause) ? steps : undefined
  }
  await take.play(tried, {
    async each(outcome, playing) {
      if (!shown && (await take.sightings(outcome, playing.route)).has(cause)) shown = playing.route.steps
    },
  })
  return shown
}

/** Leaves out runs of steps, from half of them down to single ones, for as long as the cause still shows. */
export async function shrink(sighting: Sighting): Promise<Route> {
  const { route, flaw } = sighting
  if (UNSHRUNK.includes(flaw.rule)) return route
  let { steps } = route
  let tries = 0
  for (let run = steps.length; run > 0 && tries < MOST_TRIES;) {
    const before = steps.length
    for (let end = steps.length; end > 0 && tries++ < MOST_TRIES;) {
      const start = Math.max(0, end - run)
      steps = (await showing(sighting, steps.toSpliced(start, end - start))) ?? steps
      end = Math.min(start, steps.length)
    }
    run = Math.min(steps.length, run === 1 && steps.length < before ? 1 : Math.floor(run / 2))
  }
  for (const simplify of SIMPLER) {
    const simpler = simplify(steps)
    if (!isDeepStrictEqual(simpler, steps)) steps = (await showing(sighting, simpler)) ?? steps
  }
  return { ...route, steps }
}
