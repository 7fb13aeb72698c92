import type { Grants } from '../../../engine/protocol/grants.ts'
import type { LoadedStory } from '../../../engine/protocol/story.ts'
import type { RequestName, Requests, Trouble } from '../../wire/messages.ts'
import type { Sizes } from '../../wire/setup.ts'
import type { PageLink } from '../page-link.ts'
import type { Project } from '../project.ts'
import { excerptOf, troubleOf } from '../trouble.ts'
import type { Applied } from './apply-setup.ts'
import { findElement, rowsOf } from './inspect-site.ts'
import { addFixture, type Unanswered } from './keep-answer.ts'
import type { Reading } from './open-mod.ts'
import type { Playback } from './playback.ts'
import { recordStory } from './record-story.ts'

/** What is on a workbench at the moment of a request. */
export type OnShow = Reading & {
  /** The story with the page's settings, or with these sizes in place of the page's. */
  applied(sizes?: Sizes): Applied
  /** The story as it was read. */
  story: LoadedStory
  /** With all that they have answered for this story. */
  grants: Grants
  unanswered: Unanswered
  savedAt: number
  playback: Playback
  page: PageLink
  project: Project
  /** Aborts when the page has gone. */
  signal: AbortSignal
}

type Answers = {
  [Name in RequestName]: (request: Parameters<Requests[Name]>[0], onShow: OnShow) => Promise<ReturnType<Requests[Name]>>
}

/** Comparing snapshots brings in a rasteriser and Playwright, which the rest of the previewer does without. */
const review = () => import('./review.ts')

const progressOf =
  (job: RequestName, page: PageLink) =>
  (done: number, total: number): void =>
    page.send({ type: 'progress', job, share: Math.min(1, done / Math.max(1, total)) })

const ANSWERS: Answers = {
  async rows({ surface, site }, { playback, page }) {
    await page.backlog.whenFree()
    return rowsOf(playback.run?.shownFrame(surface), site, page.measure)
  },
  element: (query, { playback, page }) => findElement(playback.run?.shownFrame(query.surface), query, page.measure),
  reveal: ({ surface, ...element }, { playback }) => playback.stepIfSeen({ reveal: element, on: surface }, surface),
  audit: async (_, onShow) => (await import('./audit.ts')).audit(onShow, progressOf('audit', onShow.page)),
  compare: async (_, { mod, savedAt, page }) =>
    (await review()).compareSnapshots(mod.root, savedAt, progressOf('compare', page)),
  change: async (request, { mod }) => (await review()).showChange(mod.root, request),
  accept: async (request, { mod, savedAt }) => (await review()).acceptChanges(mod.root, savedAt, request),
  async picture(tiles) {
    const camera = (await import('../../headless/browser/camera.ts')).openCamera()
    const { png } = await camera.captureTiles(tiles).finally(camera.close)
    return png.toString('base64')
  },
  excerpt: async (place, { mod }) => excerptOf(place, mod.root),
  step: (step, { playback }) => playback.step(step),
  record: async ({ name }, onShow) => recordStory(name.trim(), onShow),
  offer: async ({ summary }, onShow) => onShow.unanswered.offer(summary, onShow),
  addFixture: async (world, onShow) => addFixture(world, onShow),
  keep: ({ id }, onShow) => onShow.unanswered.keep(id, onShow),
}

export async function answerRequest(
  { name, request }: { name: RequestName; request: unknown },
  onShow: OnShow | undefined,
): Promise<{ answer?: unknown; trouble?: Trouble }> {
  if (!onShow || !Object.hasOwn(ANSWERS, name)) return { trouble: { message: 'No story is open.' } }
  try {
    return { answer: await ANSWERS[name](request as never, onShow) }
  } catch (error) {
    return { trouble: troubleOf(error, onShow.mod.root) }
  }
}
