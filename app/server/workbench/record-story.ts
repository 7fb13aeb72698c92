import { existsSync } from 'node:fs'
import { join, relative, sep } from 'node:path'
import { startHost } from '../../../engine/host/start-host.ts'
import type { Frame } from '../../../engine/protocol/frame.ts'
import { Problem } from '../../../engine/protocol/problem.ts'
import { isSameDrawing } from '../../../engine/protocol/same-drawing.ts'
import { hideValues, isSensitive, sensitiveValues } from '../../../engine/protocol/sensitive-options.ts'
import type { Step } from '../../../engine/protocol/step.ts'
import type { LoadedStory, Story } from '../../../engine/protocol/story.ts'
import { type Surface, SURFACES } from '../../../engine/protocol/surface.ts'
import { appendSteps } from '../../../engine/steps/join.ts'
import { type PlayerOptions, playStory } from '../../../engine/steps/player.ts'
import { formatStory } from '../../../engine/stories/format-story.ts'
import { safeName } from '../../../engine/wording/safe-name.ts'
import { writeWhole } from '../../output/work-folder.ts'
import type { Recorded } from '../../wire/messages.ts'
import type { OnShow } from './answer-request.ts'
import type { Run } from './run.ts'
import { userConfigOf } from './scene.ts'
import { gistOf, isResize } from './timeline.ts'

/** The page at one moment: its frames, and the stories that may lead to them. */
type Taken = { frames: Map<Surface, Frame | undefined>; plain: LoadedStory; whole: LoadedStory }

/** What a story file has in place of a secret, of each type that an option can have. */
const STAND_INS: Record<string, unknown> = { number: 0, boolean: false, string: 'sample' }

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

/** What the person sees of a frame, but for what lies under the pointer. */
const sightOf = (frame: Frame | undefined): unknown =>
  frame && [
    frame.sites.map(({ id, tree, body, view }) => [id, tree, body, view.offset, view.fields, view.ring]),
    [frame.toasts, frame.status, frame.question, frame.prompt, frame.isBandCollapsed],
  ]

/** Plays the story as `snap` would. Resolves with the surfaces on which it ends otherwise than the page shows. */
async function differences(options: Omit<PlayerOptions, 'surface'>, { frames }: Taken): Promise<Surface[]> {
  const played = (options.story.surfaces ?? SURFACES).map(async surface => {
    let last: Frame | undefined
    for await (const { outcome } of playStory({ ...options, surface })) last = outcome.frame
    return isSameDrawing(sightOf(last), sightOf(frames.get(surface))) ? [] : [surface]
  })
  return (await Promise.all(played)).flat()
}

/** The story under its new name and in the page's theme, with a stand-in for each sensitive option. */
function finish(draft: LoadedStory, name: string, { mod, applied }: OnShow): Story {
  const declared = userConfigOf(mod)
  const standIn = (value: unknown): unknown => (Array.isArray(value) ? value.map(standIn) : STAND_INS[typeof value])
  const options = Object.entries(draft.options ?? {}).map(([option, value]) => [
    option,
    isSensitive(declared, option) ? standIn(value) : value,
  ])
  const { theme } = applied()
  const story = {
    ...draft,
    name,
    recorded: true,
    themes: theme === 'dark' ? undefined : [theme],
    options: options.length > 0 ? Object.fromEntries(options) : undefined,
  }
  return hideValues(story, sensitiveValues(declared, draft.options))
}

/** Writes what is on the page as a new story in `stories/`, once that has been played. It never replaces a file. */
export async function recordStory(name: string, onShow: OnShow): Promise<Recorded> {
  const { mod, stories, page, signal } = onShow
  const { story, theme } = onShow.applied()
  if (story.test) {
    throw new Problem("A story from a test starts from that test's own set-up, which a story file cannot hold", {
      fix: 'Record from another story.',
    })
  }
  const file = join(mod.root, 'stories', `${safeName(name)}.stories.json`)
  const refuseTwin = (): void => {
    if (stories.some(each => each.name === name) || existsSync(file))
      throw new Problem(`There is a story named "${name}" already`, { fix: 'Choose another name.' })
  }
  refuseTwin()
  const taken = await onShow.playback.inTurn(run => take(onShow, run))

  const host = startHost()
  const tryOut = async (draft: LoadedStory): Promise<{ text: string; differs: Surface[] }> => {
    const { text, loaded } = formatStory(finish(draft, name, onShow), file)
    const options = { host, mod, theme, signal, measure: page.measure, story: loaded }
    return { text, differs: await differences(options, taken) }
  }
  try {
    const first = await tryOut(taken.plain).catch(() => undefined)
    const { text, differs } = first?.differs.length === 0 ? first : await tryOut(taken.whole)
    refuseTwin()
    writeWhole(mod.root, file, text)
    return { name, file: relative(mod.root, file).replaceAll(sep, '/'), differs }
  } finally {
    void host.close()
  }
}
