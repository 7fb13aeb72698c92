import { resolve } from 'node:path'
import type { LoadedMod } from '../../engine/loader/loaded-mod.ts'
import { Problem } from '../../engine/protocol/problem.ts'
import type { Step } from '../../engine/protocol/step.ts'
import { type LoadedStory, SAMPLE_TRANSCRIPT, type Story } from '../../engine/protocol/story.ts'
import { type Surface, SURFACES } from '../../engine/protocol/surface.ts'
import { parseStep } from '../../engine/steps/kinds.ts'
import { checkStep } from '../../engine/stories/check-step.ts'
import { checkStory } from '../../engine/stories/check-story.ts'
import { didYouMean } from '../../engine/wording/did-you-mean.ts'
import { mergeWorlds } from '../../engine/protocol/world-fixture.ts'
import { chooseStory } from '../headless/choose-story.ts'
import type { Headless } from '../headless/open-headless.ts'
import type { StoryOptions } from './render-contract.ts'

function stepsUpTo({ name, steps = [] }: LoadedStory, snapshot: string): Step[] {
  const names = steps.map(parseStep).map(step => (step.kind === 'snapshot' ? step.snapshot : undefined))
  if (names.includes(snapshot)) return steps.slice(0, names.indexOf(snapshot) + 1)
  const known = names.filter(each => each !== undefined)
  const listed = known.length > 0 ? `Its snapshots are: ${known.join(', ')}.` : 'It has no snapshot step.'
  throw new Problem(`The story "${name}" has no snapshot named "${snapshot}"`, {
    fix: didYouMean(snapshot, known) ?? `${listed} Choose another story with --story.`,
    exitCode: 2,
  })
}

/** The fields that the options change, checked. Their paths are taken from the current folder. */
function changesOf({ set, transcript, columns, rows, paneColumns }: StoryOptions): Story {
  const named = Object.entries({ transcript, columns, rows, paneColumns }).filter(([, value]) => value !== undefined)
  const given = { ...set, ...Object.fromEntries(named) }
  try {
    // The story that they are laid over may have the transcript for a turn step.
    const checked = checkStory({ transcript: SAMPLE_TRANSCRIPT, ...given }, resolve('options'))
    return Object.fromEntries(Object.entries(checked).filter(([field]) => field in given))
  } catch (error) {
    if (!(error instanceof Problem)) throw error
    throw new Problem(error.message.replace(/^Story ".*?"/, 'The story that was asked for'), {
      fix: error.fix,
      exitCode: 2,
    })
  }
}

/** The story that was chosen, or else `start`, with what the options change in it. */
export async function prepareStory(
  headless: Headless,
  mod: LoadedMod,
  options: StoryOptions,
  start?: LoadedStory,
): Promise<LoadedStory> {
  const { transcript, snapshot, steps } = options
  const added = (steps ?? []).map((step, index) => checkStep(step, `Step ${index + 1}`))
  const changes = changesOf(options)
  const isFresh = snapshot === undefined && (transcript !== undefined || steps !== undefined)
  const choice = options.story ?? (isFresh ? {} : undefined)
  const chosen = start ?? (await chooseStory(headless, mod, choice))
  const story = { ...chosen, ...changes }
  if (chosen.world && changes.world) story.world = mergeWorlds(chosen.world, changes.world)
  story.steps = [...(snapshot === undefined ? (story.steps ?? []) : stepsUpTo(story, snapshot)), ...added]
  if (story.transcript === undefined && story.steps.some(step => parseStep(step).kind === 'turn'))
    throw new Problem('A turn step needs a transcript', { fix: 'Add --transcript sample, or a file.', exitCode: 2 })
  // A story that was written out in place lies in no file.
  if (typeof choice === 'object') delete story.file
  return story
}

/** With none asked for, the one that the story draws on, or else its first. */
export function surfacesFor({ surfaces: own, drawsOn }: LoadedStory, asked?: Surface | Surface[] | 'all'): Surface[] {
  const all = SURFACES.filter(surface => own?.includes(surface) ?? true)
  if (asked === 'all') return all
  const chosen = [...new Set([asked ?? []].flat())]
  const unknown = chosen.find(surface => !SURFACES.includes(surface))
  if (unknown !== undefined)
    throw new Problem(`There is no surface "${unknown}"`, { fix: `Use ${SURFACES.join(', ')} or all.`, exitCode: 2 })
  return chosen.length > 0 ? chosen : drawsOn && all.includes(drawsOn) ? [drawsOn] : all.slice(0, 1)
}
