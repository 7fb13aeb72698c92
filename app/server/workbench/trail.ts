import type { Step } from '../../../engine/protocol/step.ts'
import type { Surface } from '../../../engine/protocol/surface.ts'
import type { Move, Trail } from '../../wire/messages.ts'

const MOST_TICKS = 4

/** The whole timeline: the story's steps, and then what the person did. */
export const scriptOf = (storySteps: Step[] = [], { keptSteps, moves }: Trail): Move[] => [
  ...storySteps.slice(0, keptSteps).map(step => ({ steps: [step] })),
  ...moves,
]

export const stepsOn = (surface: Surface, moves: Move[]): Step[] =>
  moves.flatMap(move => ((move.surface ?? surface) === surface ? move.steps : (move.echo ?? [])))

/** One step that does what these two do, if there is one. */
function joinSteps(first: Step, second: Step): Step | undefined {
  if ('advance' in first && 'advance' in second) return { advance: first.advance + second.advance }
  if ('type' in first && 'type' in second) return { type: first.type + second.type }
  if ('input' in first && 'text' in first && 'input' in second && 'text' in second) {
    return first.input === second.input && first.submit === false ? second : undefined
  }
  return undefined
}

function joinMoves(first: Move | undefined, second: Move): Move | undefined {
  if (!first || first.surface !== second.surface || first.echo || first.steps.length !== 1) return undefined
  const step =
    second.steps.length === 1 && first.steps[0] && second.steps[0] && joinSteps(first.steps[0], second.steps[0])
  return step ? { ...second, steps: [step] } : undefined
}

export const wheelOf = (move: Move | undefined): Extract<Step, { wheel: number }> | undefined =>
  move?.steps.length === 1 ? move.steps.find(step => 'wheel' in step) : undefined

/**
 * Each tick is a redraw, so a long scroll would slow every save. The start of a long run of ticks becomes one larger
 * `by`, such as Claude Code sends for a fast wheel.
 */
function shortenWheelRun(moves: Move[]): Move[] {
  const run = moves.slice(-MOST_TICKS - 1)
  const runOf = (move: Move): string =>
    JSON.stringify([move.surface, Math.sign(wheelOf(move)?.wheel ?? 0), wheelOf(move)?.at])
  const [first, second] = run.map(wheelOf)
  if (!first || !second || run.length <= MOST_TICKS || new Set(run.map(runOf)).size > 1) return moves
  return moves.toSpliced(-run.length, 2, { ...run[0], steps: [{ ...first, wheel: first.wheel + second.wheel }] })
}

/** Adds a move where the timeline stands. Whatever lay beyond that point is dropped. */
export function withMove(trail: Trail, storySteps: Step[] = [], move: Move): Trail {
  const kept = Math.min(storySteps.length, trail.keptSteps ?? Infinity)
  const position = trail.position ?? Infinity
  const moves = trail.moves.slice(0, Math.max(0, position - kept))
  const joined = joinMoves(moves.at(-1), move)
  return {
    keptSteps: position < kept ? position : trail.keptSteps,
    moves: joined ? moves.with(-1, joined) : shortenWheelRun([...moves, move]),
  }
}
