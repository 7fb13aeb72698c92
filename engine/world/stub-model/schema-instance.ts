import { type Fields, fieldsOf } from '../../protocol/fields.ts'
import { asNumber, asString } from '../../transcript/fields.ts'
import { inTurn, sampleNumber, sampleText } from './sample-values.ts'

const MAX_DEPTH = 8

/** Where in the value a part lies: its field, and its place in the nearest list. */
type Spot = { name: string; index: number; depth: number }

/** How much there is of a value, and what its texts and numbers are. */
type Filling = {
  items(spot: Spot): number
  text(schema: Fields, spot: Spot): string
  number(schema: Fields, spot: Spot): unknown
  isOn(spot: Spot): boolean
}

const LEAST: Filling = {
  items: () => 1,
  text: () => 'Fix the last lint warning',
  number: ({ minimum }) => minimum ?? 1,
  isOn: () => true,
}

/** A switch that would end or empty what the rest of the value describes. */
const ENDS = /^(is_?)?(done|finish|complete|clear|reset|remove|delete|close|cancel|hide)/i

const LIFELIKE: Filling = {
  items: ({ depth }) => (depth < 4 ? 3 : 1),
  text: ({ description, maxLength }, { name, index }) =>
    sampleText([name, /markdown|mermaid/i.exec(asString(description) ?? '')?.[0] ?? ''], index).slice(
      0,
      asNumber(maxLength),
    ),
  number({ minimum, maximum }, { index }) {
    const [least, most] = [asNumber(minimum), asNumber(maximum)]
    return most === undefined ? Math.max(least ?? 1, 1) + index : sampleNumber(least ?? 0, most, index)
  },
  isOn: ({ name, depth }) => depth > 1 || !ENDS.test(name),
}

function instance(schema: Fields, filling: Filling, spot: Spot): unknown {
  const choices: unknown[] = [schema.enum, schema.anyOf, schema.oneOf].find(Array.isArray) ?? []
  const inner = (part: unknown, moved?: Partial<Spot>): unknown =>
    instance(fieldsOf(part), filling, { ...spot, ...moved, depth: spot.depth + 1 })
  if (spot.depth > MAX_DEPTH) return null
  if ('const' in schema) return schema.const
  if (choices.length > 0) return schema.enum ? inTurn(choices, spot.index) : inner(choices[0])
  switch ([schema.type].flat()[0]) {
    case 'string':
      return filling.text(schema, spot)
    case 'number':
    case 'integer':
      return filling.number(schema, spot)
    case 'boolean':
      return spot.index === 0 && filling.isOn(spot)
    case 'array': {
      const wanted = Math.max(filling.items(spot), Math.min(asNumber(schema.minItems) ?? 0, 8))
      const length = Math.min(wanted, asNumber(schema.maxItems) ?? wanted)
      return Array.from({ length }, (_, index) => inner(schema.items, { index }))
    }
    default:
      return Object.fromEntries(
        Object.entries(fieldsOf(schema.properties)).map(([name, part]) => [name, inner(part, { name })]),
      )
  }
}

const TOP: Spot = { name: '', index: 0, depth: 0 }

/** A small value that fits a JSON Schema, so that a mod which asked for one can parse the reply. */
export const leastInstance = (schema: Fields): unknown => instance(schema, LEAST, TOP)

/** A value that fits a JSON Schema and is worth drawing: lists have several items, and texts suit their fields. */
export const lifelikeInstance = (schema: Fields): unknown => instance(schema, LIFELIKE, TOP)
