import type { Term } from './graph.ts'
import { LIMITS } from './limits.ts'
import { refuse } from './refusal.ts'
import { stepsOf, type Staged } from './stages.ts'
import type { Table } from './textures.ts'

const sum = (numbers: number[]): number => numbers.reduce((total, one) => total + one, 0)

/** What a number is charged: by the digits and the exponent of its shortest spelling as a 32-bit float. */
function floatBits(value: number): number {
  const single = Math.fround(Math.abs(value))
  let digits = 1
  while (Math.fround(Number(single.toPrecision(digits))) !== single) digits++
  const exponent = Number(single.toExponential(digits - 1).split('e')[1])
  return Math.min(32, Math.ceil(2 + digits * Math.log2(10) + 2 * Math.log2(1 + Math.abs(exponent))))
}

const intBits = (value: number): number => Math.min(32, 33 - Math.clz32(Math.abs(value | 0)))

/** A number in the code is charged once, however often it is used. One in a table is charged each time. */
function bitsOf(steps: Term[], tables: Table[]): number {
  const distinct = (isOfKind: (term: Term) => boolean) => [
    ...new Set(steps.filter(isOfKind).flatMap(({ known }) => known?.map(Math.abs) ?? [])),
  ]
  return sum([
    ...distinct(({ type }) => type !== 'int' && type !== 'bool').map(floatBits),
    ...distinct(({ type }) => type === 'int').map(intBits),
    ...tables.flatMap(({ rows, isInt }) => [floatBits(rows.length), ...rows.flat().map(isInt ? intBits : floatBits)]),
  ])
}

/** Refuses a shader with too many steps, passes or numbers. `at` is the offset of its `shader` call. */
export function checkSize(passes: Staged[], tables: Table[], at: number): void {
  if (passes.length + tables.length > LIMITS.passes)
    refuse(`The shader has over ${LIMITS.passes} passes and tables.`, 'Merge some.', at)
  for (const pass of passes) {
    const steps = stepsOf(pass)
    if (steps.length > LIMITS.steps)
      refuse(`With every call inlined, this pass has over ${LIMITS.steps} steps.`, 'Call less.', pass.at)
    if (sum(steps.map(({ runs }) => runs)) > LIMITS.unrolledSteps)
      refuse(`With every turn counted, this pass has over ${LIMITS.unrolledSteps} steps.`, 'Take fewer turns.', pass.at)
  }
  const bits = bitsOf(passes.flatMap(stepsOf), tables)
  if (bits > LIMITS.bits)
    refuse(`The file's numbers take ${bits} bits, and ${LIMITS.bits} are allowed.`, 'Use fewer, or round them.', at)
}
