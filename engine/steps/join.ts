import { isDeepStrictEqual } from 'node:util'
import type { Step } from '../protocol/step.ts'
import { characters } from '../sites/keys.ts'
import { parseStep } from './kinds.ts'

/** One `advance` fires at most 5,000 timers, and a timer may be due every millisecond. */
const LONGEST_WAIT_MS = 5000

/** The one step that does just what the last of these steps and the next one do, and how many of them it replaces. */
function joined(steps: Step[], added: Step): [step: Step, replaces: number] | undefined {
  const [last, previous] = steps.slice(-2).reverse().map(parseStep)
  const next = parseStep(added)
  const isAlongside = (step?: Pick<Step, 'on' | 'from'>): boolean =>
    isDeepStrictEqual([step?.on, step?.from], [next.on, next.from])
  if (!last || !isAlongside(last)) return undefined
  const on = { ...(next.on && { on: next.on }), ...(next.from && { from: next.from }) }
  if (last.kind === 'advance' && next.kind === 'advance' && last.advance + next.advance <= LONGEST_WAIT_MS)
    return [{ advance: last.advance + next.advance, ...on }, 1]
  if (last.kind === 'type' && next.kind === 'type' && last.into === next.into && last.nth === next.nth) {
    const type = last.type + next.type
    const staysApart = characters(type).length === characters(last.type).length + characters(next.type).length
    return staysApart ? [{ ...added, type } as Step, 1] : undefined
  }
  if (next.kind !== 'up') return undefined
  if (last.kind === 'down' && isDeepStrictEqual(last.down, next.up)) return [{ click: next.up, ...on }, 1]
  const isDrag = last.kind === 'hover' && isDeepStrictEqual(last.hover, next.up) && isAlongside(previous)
  return isDrag && previous?.kind === 'down' ? [{ drag: [previous.down, next.up], ...on }, 2] : undefined
}

/** The steps, and then those added. Neighbours become one step only where that plays exactly as they do. */
export function appendSteps(steps: readonly Step[], added: readonly Step[]): Step[] {
  const all = [...steps]
  for (const next of added) {
    const [step, replaces] = joined(all, next) ?? [next, 0]
    all.splice(all.length - replaces, replaces, step)
  }
  return all
}

/** A wait of any length, as steps in which no timer is passed over. */
export const waitSteps = (ms: number): Step[] =>
  Array.from({ length: Math.ceil(ms / LONGEST_WAIT_MS) }, (_, index) => ({
    advance: Math.min(LONGEST_WAIT_MS, ms - index * LONGEST_WAIT_MS),
  }))
