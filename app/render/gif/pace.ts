import { isDeepStrictEqual } from 'node:util'
import type { Frame } from '../../../engine/protocol/frame.ts'
import type { Step } from '../../../engine/protocol/step.ts'
import { isUndisplayed, treeText } from '../../../engine/sites/tree-text.ts'
import { type ParsedStep, parseStep } from '../../../engine/steps/kinds.ts'

/** In milliseconds. A GIF counts in hundredths of a second. */
export const PACE = {
  frame: 40,
  opening: 700,
  ending: 2000,
  move: 440,
  click: 120,
  key: 80,
  /** Between two steps of one gesture, such as two ticks of the wheel. */
  flowing: 120,
  pause: { least: 900, most: 2400, forWord: 40 },
  /** A longer text is typed faster, and a longer `advance` is a time-lapse. */
  longest: { typing: 2000, advance: 10_000, stillness: 2000 },
}

export const LONGEST_GIF_SECONDS = 180

const FLOWING: ParsedStep['kind'][] = ['hover', 'type', 'advance']
const UNSEEN: ParsedStep['kind'][] = ['snapshot', 'expect']

export const isSeen = (step: Step): boolean => !UNSEEN.includes(parseStep(step).kind)

/** Whether a step runs on into the next, with no pause to read in. */
export function flowsInto(step: Step, next: Step | undefined): boolean {
  const [now, then] = [parseStep(step), next && parseStep(next)]
  if (now.kind === 'wheel' && then?.kind === 'wheel') return isDeepStrictEqual(now.at, then.at)
  const [{ kind }, following] = [now, then?.kind]
  return kind === 'down' || (following === 'up' && kind === 'hover') || (kind === following && FLOWING.includes(kind))
}

/** The gap before a step that this one flows into. Time and a moving pointer run on with none. */
export const gapAfter = (step: Step): number => (['advance', 'hover'].includes(parseStep(step).kind) ? 0 : PACE.flowing)

const wordsOf = ({ sites, toasts }: Frame): string[] =>
  [...sites.map(({ tree }) => (tree ? treeText(tree, isUndisplayed) : '')), ...toasts.map(({ text }) => text)]
    .join(' ')
    .split(/\s+/)

/** Longer for each word that is new. */
export function readingTime(before: Frame[], after: Frame[]): number {
  const known = new Set(before.flatMap(wordsOf))
  const fresh = new Set(after.flatMap(wordsOf).filter(word => !known.has(word)))
  const { least, most, forWord } = PACE.pause
  return Math.min(most, least + fresh.size * forWord)
}

/** The animation of these steps lasts at least so long, whatever the mod draws. */
export function leastLength(all: Step[]): number {
  const steps = all.filter(isSeen)
  return steps.reduce((ms, written, index) => {
    const step = parseStep(written)
    if (step.kind === 'advance') return ms + Math.min(step.advance, PACE.longest.stillness)
    return ms + (flowsInto(written, steps[index + 1]) ? gapAfter(written) : PACE.pause.least)
  }, PACE.ending)
}
