import * as v from 'valibot'
import { isFields } from '../protocol/fields.ts'

export const between = (least: number, most: number) => {
  const message = `must be a whole number from ${least} to ${most}`
  return v.pipe(v.number(message), v.integer(message), v.minValue(least, message), v.maxValue(most, message))
}
export const text = v.string('must be a string')
export const name = v.pipe(text, v.regex(/\S/, 'must not be empty'))
export const flag = v.boolean('must be true or false')
export const object = v.custom<Record<string, unknown>>(isFields, 'must be an object')
export const list = <Item extends v.GenericSchema>(item: Item) => v.array(item, 'must be a list')
export const some = <Item extends v.GenericSchema>(item: Item) => v.pipe(list(item), v.nonEmpty('must not be empty'))
export const table = <Value extends v.GenericSchema>(value: Value) => v.pipe(object, v.record(text, value))
export const oneOf = <const Names extends readonly string[]>(names: Names) =>
  v.picklist(names, `must be one of ${names.join(', ')}`)
export const pair = <Item extends v.GenericSchema>(first: Item, second: Item, shape: string) =>
  v.pipe(v.array(v.unknown(), `must be ${shape}`), v.length(2, `must be ${shape}`), v.tuple([first, second]))

/** An issue's message is the list of known fields when the field is unknown, so that the nearest can be suggested. */
export const UNKNOWN_FIELD = 'unknown field; known: '
export const fields = <Entries extends v.ObjectEntries>(entries: Entries) =>
  v.pipe(
    object,
    v.strictObject(entries, issue =>
      issue.expected === 'never' ? UNKNOWN_FIELD + Object.keys(entries).join(' ') : 'is missing',
    ),
  )
export const optionalFields = <Entries extends v.ObjectEntries>(entries: Entries) =>
  fields(v.partial(v.object(entries)).entries)

/**
 * A value that has several forms. `choose` names the one that it is meant as, so that a mistake is explained by that
 * form alone. `formless` explains a value that is meant as none.
 */
export function forms<Name extends string>(
  all: Record<Name, v.GenericSchema>,
  choose: (value: unknown) => NoInfer<Name> | undefined,
  formless: v.GenericSchema = v.never(),
) {
  const schemaOf = (name: Name | undefined): v.GenericSchema => (name === undefined ? formless : all[name])
  return { ...v.lazy(value => schemaOf(choose(value))), forms: Object.values<v.GenericSchema>(all) }
}

export const columns = between(10, 1000)
export const rows = between(3, 500)
export const number = v.pipe(v.number('must be a number'), v.finite('must be a number'))
export const amount = v.pipe(number, v.minValue(0, 'must be 0 or more'))
export const onlyTrue = v.literal(true, 'must be true, or left out')
