import * as v from 'valibot'
import { SURFACES } from '../protocol/surface.ts'
import { fields, oneOf, optionalFields, some } from '../schema/parts.ts'
import { isFields } from '../transcript/fields.ts'
import { appSurface, kindOf, KINDS, STEP_KINDS } from './kinds.ts'

const on = v.optional(v.lazy(value => (Array.isArray(value) ? some(oneOf(SURFACES)) : oneOf(SURFACES))))

const SCHEMAS = new Map(
  STEP_KINDS.map(kind => [kind, fields({ ...KINDS[kind].fields, on, from: v.optional(appSurface) })]),
)

const ALL_FIELDS = [...STEP_KINDS, ...STEP_KINDS.flatMap(kind => Object.keys(KINDS[kind].fields)), 'on', 'from']
const kindless = v.pipe(
  optionalFields(Object.fromEntries(ALL_FIELDS.map(field => [field, v.unknown()]))),
  v.check(() => false, `must have one of ${STEP_KINDS.join(', ')}`),
)

export const stepSchema = v.lazy(value => {
  const kind = isFields(value) ? kindOf(value) : undefined
  return (kind && SCHEMAS.get(kind)) ?? kindless
})
