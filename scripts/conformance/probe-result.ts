import { isFields } from '../../engine/protocol/fields.ts'

/** modstage words its own messages, so only an error code in one is kept. */
const PROSE = ['threw', 'rejected', 'deny', 'reason', 'message', 'skip', 'unknown', 'kept']

/** A probe's result as JSON, with none of Claude Code's wording. One whose name starts with `~` keeps no text at all. */
export const withoutWording = (name: string, result: unknown = null): string =>
  JSON.stringify(result, (key, value: unknown) => {
    if (typeof value !== 'string' || value === '<undefined>') return value
    if (PROSE.includes(key)) return /\bE[A-Z]{4,}\b|^no-surface/.exec(value)?.[0] ?? ''
    return name.startsWith('~') ? '' : value
  })

function shapeOf(value: unknown): unknown {
  if (Array.isArray(value)) return [...new Set(value.map(each => JSON.stringify(shapeOf(each))))].sort()
  if (!isFields(value)) return value === null || value === '<undefined>' ? value : typeof value
  return Object.fromEntries(
    Object.keys(value)
      .sort()
      .map(key => [key, shapeOf(value[key])]),
  )
}

/** What is compared of a result. Of one whose name starts with `~`, whose values are the machine's, keys and types. */
export function comparable(name: string, result: unknown): unknown {
  const plain: unknown = JSON.parse(
    withoutWording(name, result).replace(/[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/g, '<uuid>'),
  )
  return name.startsWith('~') && isFields(plain) && 'value' in plain ? shapeOf(plain) : plain
}
