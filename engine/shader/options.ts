import type { Reader } from './reader.ts'
import { refuse } from './refusal.ts'
import { knownLanes, knownNumber, type Value } from './value.ts'

/** The numbers of a vector or a list that is known while reading. */
export const knownNumbers = ({ paths }: Reader, value: Value): number[] =>
  value?.kind === 'list' ? paths.entries(value).map(knownNumber) : knownLanes(value)

function literalOf(value: Value): string | number | boolean | undefined {
  if (value?.kind === 'text') return value.text
  if (value?.kind !== 'term' || value.known?.length !== 1) return undefined
  return value.type === 'bool' ? value.known[0] === 1 : value.known[0]
}

/** Reads a record that may have only these fields. Each reader gives nothing for a field that is left out. */
export function optionsOf<Name extends string>({ paths }: Reader, subject: string, record: Value, names: Name[]) {
  const list = `Its fields are ${names.join(', ')}.`
  if (record?.kind !== 'record') return refuse(`${subject} must be a record.`, list)
  for (const key of record.fields.keys())
    if (!names.includes(key as Name)) refuse(`${subject} cannot have ${key}.`, list)

  const get = (name: Name): Value => paths.field(record, name)
  const number = (name: Name, isFit: (value: number) => boolean, range: string): number | undefined => {
    const value = get(name) && knownNumber(get(name))
    return value === undefined || isFit(value) ? value : refuse(`${name} cannot be ${value}.`, `Make it ${range}.`)
  }
  return {
    get,
    whole: (name: Name, most: number) =>
      number(name, value => Number.isInteger(value) && value >= 1 && value <= most, `a whole number from 1 to ${most}`),
    positive: (name: Name, most: number) => number(name, value => value > 0 && value <= most, `over 0, up to ${most}`),
    oneOf: <const Choice>(name: Name, ...choices: Choice[]): Choice | undefined =>
      get(name) &&
      (choices.find(choice => choice === literalOf(get(name))) ??
        refuse(`${name} has a value that it does not take.`, `Use one of ${choices.join(', ')}.`)),
  }
}
