import { resolve } from 'node:path'
import { raises } from '../../engine/catalog/sites.ts'
import { loadMod } from '../../engine/loader/load-mod.ts'
import { setsTheme } from '../../engine/loader/loaded-mod.ts'
import type { Fault } from '../../engine/protocol/fault.ts'
import type { Frame } from '../../engine/protocol/frame.ts'
import type { Outcome } from '../../engine/protocol/outcome.ts'
import { Problem } from '../../engine/protocol/problem.ts'
import type { LoadedStory } from '../../engine/protocol/story.ts'
import type { Surface } from '../../engine/protocol/surface.ts'
import { capturedSites, capturesWindow } from '../../engine/session/captured-sites.ts'
import { type PlayerOptions, playStory } from '../../engine/steps/player.ts'
import type { Camera } from '../headless/browser/camera.ts'
import { openHeadless } from '../headless/open-headless.ts'
import { cellsRecord, drawFrames } from './draw-frames.ts'
import { explainFrames } from './explain.ts'
import { prepareStory, surfacesFor } from './prepare-story.ts'
import type { Rendered, RenderOptions } from './render-contract.ts'

/** How far a story got on one surface. */
type Ending = { frame: Frame; faults: Fault[]; hasDrawn: boolean; missed?: Problem }

async function playToEnd(options: PlayerOptions, each: (outcome: Outcome, count: number) => void): Promise<Ending> {
  let ending: Ending | undefined
  try {
    for await (const { outcome, count } of playStory(options)) {
      const { frame } = outcome
      const hasDrawn = ending?.hasDrawn || capturedSites(frame, options.story).some(site => site.tree ?? site.fault)
      ending = { frame, faults: [...(ending?.faults ?? []), ...outcome.faults], hasDrawn }
      each(outcome, count)
    }
  } catch (error) {
    if (!ending || !(error instanceof Problem) || error.exitCode === 2) throw error
    ending.missed = error
  }
  return ending as Ending
}

function undrawnSite({ name, site, file, expect }: LoadedStory, endings: Ending[]): Problem | undefined {
  const able = endings.filter(({ frame }) => site && raises(frame.surface, site))
  if (expect || able.length === 0 || endings.some(({ hasDrawn, faults }) => hasDrawn || faults.length > 0))
    return undefined
  const surfaces = able.map(({ frame }) => frame.surface).join(', ')
  return new Problem(`Story "${name}" has site: '${site}', which is never drawn on ${surfaces}.`, {
    place: file === undefined ? undefined : { file },
    fix: `Add the step that shows it, or { mount: '${site}' }. Add --window to see what is drawn instead.`,
  })
}

/** The terminal draws no theme, so a story that leaves it blank may have one to show on desktop. */
const mayHideTheme = (story: LoadedStory, endings: Ending[]): boolean =>
  surfacesFor(story, 'all').includes('desktop') &&
  endings.every(({ frame, hasDrawn }) => frame.surface === 'terminal' && !hasDrawn)

/** Plays one story and draws it. With a `mistake`, what is drawn is as far as the story got. */
export async function renderStory(options: RenderOptions, camera: Camera): Promise<Rendered & { mistake?: Problem }> {
  const { format = 'text', surface: asked, grants, onLog } = options
  const headless = openHeadless(camera)
  try {
    const mod = await loadMod(resolve(options.mod))
    const story = await prepareStory(headless, mod, options)
    const theme = options.theme ?? story.themes?.[0] ?? 'dark'
    const framing = { story, isWindow: options.window ?? false }
    const cast = { host: headless.host, measure: headless.measure, mod, story, theme, grants }

    const records = new Map<Surface, string>()
    async function playOn(surfaces: Surface[]): Promise<Ending[]> {
      const plays = surfaces.map(surface =>
        playToEnd({ ...cast, surface, onLog }, (outcome, count) => {
          // A story with no steps still has its last state to show.
          if (format === 'cells' && (count > 0 || !story.steps?.length))
            records.set(surface, (records.get(surface) ?? '') + cellsRecord(outcome, framing, surfaces.length > 1))
        }),
      )
      await Promise.allSettled(plays)
      return Promise.all(plays)
    }
    let endings = await playOn(surfacesFor(story, asked))
    if (asked === undefined && setsTheme(mod) && mayHideTheme(story, endings)) {
      const onDesktop = await playOn(['desktop'])
      if (onDesktop.some(({ frame }) => capturesWindow(frame, story))) endings = onDesktop
    }
    const frames = endings.map(({ frame }) => frame)
    const surfaces = frames.map(({ surface }) => surface)
    const mistake = endings.find(({ missed }) => missed)?.missed ?? undrawnSite(story, endings)

    async function draw(): Promise<string | Buffer> {
      if (format === 'cells') return surfaces.map(surface => records.get(surface) ?? '').join('')
      if (format !== 'gif') return drawFrames(frames, framing, format, camera)
      if (mistake) return ''
      const { filmStory } = await import('./gif/film-story.ts')
      const window = framing.isWindow || frames.some(frame => capturesWindow(frame, story))
      return filmStory(cast, surfaces, { ...options, window, camera })
    }
    const blank = frames
      .filter(frame => capturedSites(frame, story).length === 0 && !capturesWindow(frame, story))
      .map(({ surface }) => surface)
    return {
      output: await draw(),
      story,
      frame: frames[0] as Frame,
      frames,
      faults: [...new Map(endings.flatMap(({ faults }) => faults).map(fault => [fault.message, fault])).values()],
      advice:
        blank.length > 0 ? (story.advice ?? `The mod drew nothing on ${blank.join(', ')} in this story.`) : undefined,
      ...(options.explain && { explanation: await explainFrames(frames, story, headless) }),
      mistake,
    }
  } finally {
    await headless.close()
  }
}
