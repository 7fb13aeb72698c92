import type { Frame } from '../protocol/frame.ts'
import type { InlineTest } from '../protocol/inline-test.ts'
import type { Measure } from '../protocol/metrics.ts'
import { Problem } from '../protocol/problem.ts'
import type { Surface } from '../protocol/surface.ts'
import { playStory } from '../steps/player.ts'
import { lateFaults } from '../steps/sleeping-hooks.ts'
import type { SessionOptions } from '../session/session-contract.ts'
import { playInput } from './play-input.ts'
import type { Scene } from './set-scene.ts'
import { type Sighting, Witness } from './witness.ts'

/** `measure` is the terminal's, which stands in for a browser on the other surfaces. */
export type Cast = Pick<SessionOptions, 'host' | 'mod' | 'measure' | 'onLog'>

export type Performance = { witness: Witness; frame: Frame; sighting: Sighting | undefined; isEstimated: boolean }

/** A hook that failed is skipped by Claude Code, which looks like permission. So it is never judged. */
function refuseFailedHooks({ faults }: Witness): void {
  const fault = faults.find(({ kind }) => kind !== 'refused')
  if (fault) throw new Problem(fault.message, fault)
}

/** Plays a test on one surface, with a fresh mod and world. Throws a `Problem` when it cannot be judged. */
export async function playScene(test: InlineTest, scene: Scene, surface: Surface, cast: Cast): Promise<Performance> {
  const { story } = scene
  const witness = new Witness()
  if (test.only?.includes('.')) witness.singledOut = test.only
  let isEstimated = false
  const measure: Measure = (site, frame) => {
    isEstimated ||= surface !== 'terminal'
    return cast.measure(site, frame)
  }
  const onLog: Cast['onLog'] = entry => {
    witness.onLog(entry)
    cast.onLog?.(entry)
  }
  const theme = story.themes?.[0] ?? 'dark'
  const options = { ...cast, story, surface, theme, measure, onLog, onPlayed: witness.onPlayed, isTraced: true }
  try {
    for await (const { player, count } of playStory(options)) {
      if (count < (story.steps?.length ?? 0)) continue
      const sighting = await playInput(player, { test, scene, witness })
      const frame = player.frame()
      witness.isListening = false
      witness.faults.push(...(await lateFaults(player)))
      return { witness, frame, sighting, isEstimated }
    }
    throw new Error('The story ended before its last step.')
  } finally {
    // Also when a step could not be played, since the hook is then the cause.
    refuseFailedHooks(witness)
  }
}
