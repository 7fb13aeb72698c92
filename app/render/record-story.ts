import { resolve } from 'node:path'
import { loadMod } from '../../engine/loader/load-mod.ts'
import type { Frame } from '../../engine/protocol/frame.ts'
import { type Grants, grantsOf } from '../../engine/protocol/grants.ts'
import { Problem } from '../../engine/protocol/problem.ts'
import { withoutSensitive } from '../../engine/protocol/sensitive-options.ts'
import type { LoadedStory } from '../../engine/protocol/story.ts'
import type { Surface } from '../../engine/protocol/surface.ts'
import { writtenStories } from '../../engine/stories/load-stories.ts'
import { chooseStory } from '../headless/choose-story.ts'
import { type Headless, openHeadless } from '../headless/open-headless.ts'
import { lastFrame, record } from '../record/record.ts'
import { newTarget, refuseTest, saveStory, type Target } from '../record/save-story.ts'
import { grantFlags, isInJson, type Recorded } from '../wire/recorded.ts'
import { prepareStory, surfacesFor } from './prepare-story.ts'
import type { RenderOptions } from './render-contract.ts'

const refusal = (message: string, fix: string): Problem => new Problem(message, { fix, exitCode: 2 })

/** A story that someone wrote gains answers and steps, and is never replaced. */
function targetOf(
  root: string,
  name: string,
  existing: LoadedStory | undefined,
  { story, steps, snapshot }: RenderOptions,
): Target {
  if (!existing) return newTarget(root, name)
  if (!isInJson(existing))
    throw refusal(`The story "${name}" is written in code, which --record cannot change`, 'Choose another name.')
  const isReplaced = snapshot !== undefined || (story === undefined ? steps !== undefined : story !== name)
  if (isReplaced && !existing.recorded)
    throw refusal(
      `The story "${name}" was not recorded, and this would replace its steps`,
      `Choose another name. To add to it, give --story ${JSON.stringify(name)} too.`,
    )
  return { root, file: existing.file as string, existing }
}

/** With a grant, a recording is made anew, which must not lose the answers of a grant that was forgotten. */
function withoutRecording(story: LoadedStory, grants: Grants): LoadedStory {
  const { recorded, ...world } = story.world ?? {}
  if (!recorded || (grants.cwd === undefined && grants.allow.length === 0)) return story
  const had = grantsOf(recorded)
  if (had.some(grant => (grant === 'cwd' ? grants.cwd === undefined : !grants.allow.includes(grant))))
    throw refusal(
      `The story "${story.name}" has answers that these grants would not record again`,
      `Give ${grantFlags(had, 'PROJECT')}, or record under another name with no --story.`,
    )
  return { ...story, world }
}

/** What was made up for a found story would win over the real thing. */
function withoutMadeUp(story: LoadedStory, { cwd, allow }: Grants): LoadedStory {
  if (story.origin !== 'found' || !story.world) return story
  const { files, process, project, ...world } = story.world
  return {
    ...story,
    world: { ...world, ...(cwd === undefined && { files, project }), ...(!allow.includes('process') && { process }) },
  }
}

async function recordWith(headless: Headless, name: string, options: RenderOptions): Promise<Recorded> {
  const { host, measure } = headless
  const { grants = { allow: [], recorded: new Map() }, onLog } = options
  const mod = await loadMod(resolve(options.mod))
  const existing = (await writtenStories({ host, mod })).find(story => story.name === name)
  const target = targetOf(resolve(mod.root), name, existing, options)
  const isFresh = options.snapshot === undefined && (options.steps ?? options.transcript) !== undefined
  const base =
    (options.story === undefined && existing) ||
    (await chooseStory(headless, mod, options.story ?? (isFresh ? {} : undefined)))
  refuseTest(base)
  const start =
    options.story === undefined && options.steps && options.snapshot === undefined ? { ...base, steps: [] } : base
  const prepared = withoutRecording(await prepareStory(headless, mod, options, withoutMadeUp(start, grants)), grants)
  const story = {
    ...prepared,
    name,
    recorded: existing ? existing.recorded : true,
    ...(options.theme && { themes: existing?.themes ?? [options.theme] }),
  }

  const stage = { host, measure, theme: story.themes?.[0] ?? 'dark' }
  const asked = surfacesFor(story, options.surface)
  const surfaces = [...new Set([...surfacesFor(story, 'all'), ...asked])]
  const frames = new Map<Surface, Frame | undefined>()
  // One at a time, so that real calls are recorded in the order in which the first surface makes them.
  for (const surface of surfaces) {
    try {
      frames.set(surface, await lastFrame({ ...stage, mod, story, surface, grants, onLog }))
    } catch (error) {
      if (!(error instanceof Problem) || existing?.surfaces || asked.includes(surface)) throw error
    }
  }
  if (frames.size !== surfacesFor(story, 'all').length) story.surfaces = [...frames.keys()]
  // A sensitive option stays in the story that its author wrote it in, and is never copied to another.
  const written =
    existing?.name === base.name
      ? base
      : { ...base, options: withoutSensitive(mod.manifest['userConfig'], base.options) }
  const { story: saved, ...outcome } = await record({ mod, story, base: written, grants, frames }, target.file, stage)
  saveStory(target, { ...saved, name })
  return { name, file: target.file, ...outcome }
}

/** Plays a story for real on each of its surfaces, and saves it under `name` with what it was answered. */
export async function recordStory(name: string, options: RenderOptions): Promise<Recorded> {
  const headless = openHeadless()
  return recordWith(headless, name, options).finally(() => headless.close())
}
