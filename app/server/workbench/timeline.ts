import type { Step } from '../../../engine/protocol/step.ts'
import { appendSteps, waitSteps } from '../../../engine/steps/join.ts'
import { describeStep, kindOf } from '../../../engine/steps/kinds.ts'
import type { Action, Timeline } from '../../wire/timeline.ts'

const isWait = (step: Step): boolean => kindOf(step) === 'advance'
export const isHover = (step: Step): boolean => kindOf(step) === 'hover'
export const isResize = (step: Step): boolean => kindOf(step) === 'resize'

/** What some steps come to without the waits and moves of the pointer between them. */
export const gistOf = (steps: Step[]): Step[] =>
  appendSteps(
    [],
    steps.filter(step => !isWait(step) && !isHover(step)),
  )

export function actionOf(steps: Step[]): Action {
  const last = gistOf(steps).at(-1) ?? steps.at(-1)
  return { steps, words: last ? describeStep(last) : '' }
}

/** The whole timeline, in its two parts. */
function partsOf({ kept, actions }: Timeline, storySteps: Step[]): [story: Action[], person: Action[]] {
  return [storySteps.slice(0, kept).map(step => actionOf([step])), actions]
}

export const lengthOf = (timeline: Timeline, storySteps: Step[]): number => partsOf(timeline, storySteps).flat().length

/** What leads from position `from` to where the timeline stands: the story's steps, and then the person's actions. */
export function stretchOf(timeline: Timeline, storySteps: Step[], from = 0): [story: Action[], person: Action[]] {
  const [story, person] = partsOf(timeline, storySteps)
  const { position = Infinity, waited } = timeline
  const wait = position === Infinity && waited > 0 ? [actionOf(waitSteps(waited))] : []
  const [first, end] = [from, position].map(place => Math.max(0, place - story.length))
  return [story.slice(from, position), [...person.slice(first, end), ...wait]]
}

/** Makes the timeline end where it stands. */
export function cut(timeline: Timeline, storySteps: Step[]): Timeline {
  if (timeline.position === undefined) return timeline
  const [story, actions] = stretchOf(timeline, storySteps)
  const kept = story.length < storySteps.length ? story.length : undefined
  return { ...timeline, kept, actions, waited: 0, position: undefined }
}

/** The letters of a word, the two ends of a click, and the moves of one pointer or one edge, are one action. */
function continues(last: Action, next: Action): boolean {
  const [before, after] = [gistOf(last.steps), gistOf(next.steps)]
  if (before.length === 0 || after.length === 0) return [last, next].every(({ steps }) => isHover(steps.at(-1) as Step))
  return [...before, ...after].every(isResize) || appendSteps(before, after).length <= before.length
}

/** Adds an action to a timeline that stands at its end. No step is dropped or changed. */
export function withAction(timeline: Timeline, action: Action): Timeline {
  const { actions, waited } = timeline
  const steps = [...waitSteps(waited), ...action.steps]
  const last = actions.at(-1)
  const isOne = last && !last.reached && !action.reached && continues(last, action)
  const changed = isOne ? actions.with(-1, actionOf([...last.steps, ...steps])) : [...actions, { ...action, steps }]
  return { ...timeline, actions: changed, waited: 0 }
}

const actionsWithout = ({ actions }: Timeline, isUnwanted: (step: Step) => boolean): Action[] =>
  actions
    .map(action => ({ ...action, ...actionOf(action.steps.filter(step => !isUnwanted(step))) }))
    .filter(({ steps }) => steps.length > 0)

/** For a story that starts at a size which the person has just chosen. The time before a resize still passes. */
export function withoutResizes(timeline: Timeline): Timeline {
  return timeline.startSizes
    ? { ...timeline, actions: actionsWithout(timeline, isResize), startSizes: undefined }
    : timeline
}

/** As if the person had done everything at once. Only they can ask for that. */
export function withoutWaits(timeline: Timeline): Timeline {
  return { ...timeline, actions: actionsWithout(timeline, isWait), waited: 0, position: undefined }
}
