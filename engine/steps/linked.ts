import { playsOn, type Step } from '../protocol/step.ts'
import { type Surface, SURFACES } from '../protocol/surface.ts'
import type { Player } from './player.ts'

/**
 * Plays an action's steps on the surfaces that it was not done on. A control that only some of them draw is no mistake,
 * so each step comes back with `on` narrowed to where it was played.
 */
export async function playOnOthers(
  steps: Step[],
  actor: Surface,
  others: Pick<Player, 'surface' | 'play'>[],
): Promise<Step[]> {
  const missedOn = steps.map(() => new Set<Surface>())
  const involved = others.filter(({ surface }) => surface !== actor && steps.some(step => playsOn(step, surface)))
  await Promise.all(
    involved.map(async ({ surface, play }) => {
      for await (const { count, missed } of play(steps, { missed: 'skip' }))
        if (missed) missedOn[count - 1]?.add(surface)
    }),
  )
  return steps.flatMap((step, index) => {
    if (missedOn[index]?.size === 0) return step
    const [first, ...rest] = SURFACES.filter(surface => playsOn(step, surface) && !missedOn[index]?.has(surface))
    return first ? { ...step, on: rest.length > 0 ? [first, ...rest] : first } : []
  })
}
