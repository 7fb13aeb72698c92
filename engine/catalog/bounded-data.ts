import { LIMITS, serialisedLength } from '../protocol/limits.ts'
import { describe, type Objection, type ValueRule } from './value-rules.ts'

const tooLarge = (reason: string): Objection => ({ reason, fix: 'Hand the Client only what it draws now.' })

/** JSON within the bounds of a tree, as a Client's `props` and a row's `data` must be. */
export const boundedData: ValueRule = data => {
  let count = 0
  const check = (value: unknown, depth: number): Objection | undefined => {
    if (++count > LIMITS.nodes) return tooLarge(`holds more than ${LIMITS.nodes} values`)
    if (depth > LIMITS.depth) return tooLarge(`nests more than ${LIMITS.depth} levels deep`)
    if (typeof value === 'object' && value !== null) {
      for (const item of Array.isArray(value) ? value : Object.values(value)) {
        const objection = check(item, depth + 1)
        if (objection) return objection
      }
      return undefined
    }
    if (value === null || typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value)) {
      return undefined
    }
    return { reason: `holds ${describe(value)}, which is not JSON`, fix: 'Leave that field out, or make it null.' }
  }
  const objection = check(data, 0)
  if (objection || serialisedLength(data) <= LIMITS.clientData) return objection
  return tooLarge(`is longer than ${LIMITS.clientData} characters once serialised`)
}
