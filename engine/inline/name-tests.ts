import { hash } from 'node:crypto'
import { basename, extname } from 'node:path'
import { isRegExp } from 'node:util/types'
import { type Fields, fieldsOf, isFields } from '../protocol/fields.ts'
import { asString } from '../transcript/fields.ts'
import { isDrawing, subjectOf } from './subject-of.ts'

const LONGEST_VALUE = 80

/** A value as it might be written, with its keys sorted so that their order changes nothing. */
function spell(value: unknown): string {
  if (isRegExp(value) || typeof value === 'bigint') return String(value)
  if (Array.isArray(value)) return `[${value.map(spell).join(', ')}]`
  return isFields(value) ? `{${spellFields(value, spell)}}` : String(JSON.stringify(value))
}

const spellFields = (fields: Fields, show: (value: unknown) => string): string =>
  Object.keys(fields)
    .filter(key => fields[key] !== undefined)
    .sort()
    .map(key => `${key}: ${show(fields[key])}`)
    .join(', ')

function spellBriefly(value: unknown): string {
  const whole = spell(value)
  if (whole.length <= LONGEST_VALUE) return whole
  return `${whole.slice(0, LONGEST_VALUE / 2).replace(/\p{Cs}$/u, '')}…#${hash('sha256', whole).slice(0, 8)}`
}

/** It takes data that has not been checked, because a test with a mistake needs a name too. */
function nameOf(data: unknown, file: string, isTwin: boolean): string {
  const { name, input, story, surface, replay, only, at, ...expectation } = fieldsOf(data)
  const given = fieldsOf(input)
  const hook = isDrawing(expectation as never) ? 'ui.render' : replay === undefined ? subjectOf(given) : 'replay'
  const set = { ...given, event: undefined, story, surface, replay, only, at, ...(isTwin && expectation) }
  const parts = [basename(file, extname(file)), asString(hook) ?? 'test', `{${spellFields(set, spellBriefly)}}`]
  return parts.join(':') + (typeof name === 'string' ? ` ${name}` : '')
}

/** Names that survive reordering. Tests that give the mod the same thing are told apart by what they expect. */
export function nameTests(tests: unknown[], file: string): string[] {
  const names = tests.map(test => nameOf(test, file, false))
  const uses = new Map<string, number>()
  for (const name of names) uses.set(name, (uses.get(name) ?? 0) + 1)
  return names.map((name, index) => (uses.get(name) === 1 ? name : nameOf(tests[index], file, true)))
}
