import { resolve } from 'node:path'
import { loadMod } from '../../engine/loader/load-mod.ts'
import type { Fault } from '../../engine/protocol/fault.ts'
import type { Frame } from '../../engine/protocol/frame.ts'
import type { Outcome } from '../../engine/protocol/outcome.ts'
import { Problem } from '../../engine/protocol/problem.ts'
import type { Step } from '../../engine/protocol/step.ts'
import type { Surface } from '../../engine/protocol/surface.ts'
import { openPlayer, type Player } from '../../engine/steps/player.ts'
import { checkStep } from '../../engine/stories/check-step.ts'
import type { PictureFormat } from '../headless/forms/format-names.ts'
import { openHeadless } from '../headless/open-headless.ts'
import { drawFrames } from '../render/draw-frames.ts'
import { explainFrames } from '../render/explain.ts'
import { prepareStory, surfacesFor } from '../render/prepare-story.ts'
import type { Bytes, StoryOptions } from '../render/render-contract.ts'

export type SessionOptions = StoryOptions & { surface?: Surface }

/** A mod that is running on one surface. Its clock stands still between steps. */
export type LiveSession = {
  /** Resolves once the mod has settled. Throws a `Problem` when the step cannot be played, and the session goes on. */
  step(step: Step): Promise<Outcome>
  frame(): Frame
  /** Each refusal or hook failure so far. */
  faults(): Fault[]
  /** The present frame as `modstage render` prints it. */
  text(options?: { window?: boolean }): Promise<string>
  /** The same in any format but `cells` and `gif`. Bytes for `png`. */
  render(options: { format: PictureFormat; window?: boolean }): Promise<string | Bytes>
  /** The controls, each with the step that works it, and what wrapped, was cut or overflows. */
  explain(): Promise<string>
  /** Ends the mod's process, and the browser if one was needed. Node does not exit before this. */
  close(): Promise<void>
}

/** Starts a mod in the sample project, or with `story` plays that first. */
export async function openSession(options: SessionOptions): Promise<LiveSession> {
  const { grants, onLog, steps = [] } = options
  const headless = openHeadless()
  try {
    const mod = await loadMod(resolve(options.mod))
    const story = await prepareStory(headless, mod, { ...options, steps })
    const [surface = 'terminal'] = surfacesFor(story, options.surface)
    const theme = options.theme ?? story.themes?.[0] ?? 'dark'
    const { host, measure, camera } = headless
    const player = await openPlayer({ host, measure, mod, story, surface, theme, grants, onLog })
    const faults = [...player.opening.faults]
    for await (const { outcome } of player.play(story.steps ?? [])) faults.push(...outcome.faults)

    let isClosed = false
    /** A step or a drawing would start a process that nothing is left to end. */
    function live(): Player {
      if (isClosed) throw new Problem('The session has been closed.', { exitCode: 2 })
      return player
    }
    const render: LiveSession['render'] = async ({ format, window: isWindow = false }) =>
      drawFrames([live().frame()], { story, isWindow }, format, camera)
    return {
      async step(step) {
        const outcome = await live().step(checkStep(step, 'The step'))
        faults.push(...outcome.faults)
        return outcome
      },
      frame: player.frame,
      faults: () => [...faults],
      text: async given => String(await render({ ...given, format: 'text' })),
      render,
      explain: async () => explainFrames([live().frame()], story, headless),
      close() {
        isClosed = true
        player.close()
        return headless.close()
      },
    }
  } catch (error) {
    await headless.close()
    throw error
  }
}
