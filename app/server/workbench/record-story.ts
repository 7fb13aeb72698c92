import { startHost } from '../../../engine/host/start-host.ts'
import { pathInMod } from '../../../engine/loader/resolve-import.ts'
import type { Frame } from '../../../engine/protocol/frame.ts'
import type { Step } from '../../../engine/protocol/step.ts'
import type { LoadedStory, Story } from '../../../engine/protocol/story.ts'
import { type Surface, SURFACES } from '../../../engine/protocol/surface.ts'
import { appendSteps } from '../../../engine/steps/join.ts'
import { record, type Recording } from '../../record/record.ts'
import { newTarget, refuseTest, saveStory } from '../../record/save-story.ts'
import type { Recorded } from '../../wire/recorded.ts'
import type { OnShow } from './answer-request.ts'
import type { Run } from './run.ts'
import { gistOf, isResize } from './timeline.ts'

/** The page at one moment: its frames, and the stories that may lead to them. */
type Taken = { frames: Map<Surface, Frame | undefined>; plain: LoadedStory; whole: LoadedStory }

/** The story's own surfaces, and any other on which the person did something that was not done on all. */
function surfacesOf({ surfaces }: Story, steps: Step[]): Surface[] | undefined {
  const used = surfaces && SURFACES.filter(each => surfaces.includes(each) || steps.some(({ on }) => on === each))
  return used?.length === SURFACES.length ? undefined : used
}

/** The running clock, the pointer and a dragged edge leave many steps, which most stories do not need. */
function take({ applied, playback }: OnShow, run: Run): Taken {
  const [ofStory, ofPerson] = playback.replay().map(actions => actions.flatMap(({ steps }) => steps)) as [
    Step[],
    Step[],
  ]
  const plain = gistOf(ofPerson).filter(step => !isResize(step))
  const whole = appendSteps([], [...ofPerson, ...run.restingSteps()])
  const draft = ({ story }: { story: LoadedStory }, steps: Step[]): LoadedStory => ({
    ...story,
    surfaces: surfacesOf(story, steps),
    steps: [...ofStory, ...steps],
  })
  return {
    frames: new Map(SURFACES.map(surface => [surface, run.frame(surface)])),
    plain: draft(applied(), plain),
    whole: draft(applied(playback.timeline.startSizes), whole),
  }
}

/** Writes what is on the page as a new story in `stories/`, once that has been played. It never replaces a file. */
export async function recordStory(name: string, onShow: OnShow): Promise<Recorded> {
  const { mod, stories, story, grants, page, signal } = onShow
  const { theme } = onShow.applied()
  refuseTest(story)
  const { file } = newTarget(mod.root, name, stories)
  const { frames, plain, whole } = await onShow.playback.inTurn(run => take(onShow, run))

  const host = startHost()
  const tryOut = (draft: LoadedStory): Promise<Recording> => {
    const played = { ...draft, name, recorded: true, themes: theme === 'dark' ? undefined : [theme] }
    // No sensitive option is copied, not even one that the story itself gives.
    const base = { ...story, options: undefined }
    return record({ mod, story: played, base, grants, frames }, file, { host, theme, signal, measure: page.measure })
  }
  try {
    const first = await tryOut(plain).catch(() => undefined)
    const { story: saved, ...outcome } = first?.differs.length === 0 ? first : await tryOut(whole)
    saveStory(newTarget(mod.root, name, stories), { ...saved, name })
    return { name, file: pathInMod(mod.root, file), ...outcome }
  } finally {
    void host.close()
  }
}
