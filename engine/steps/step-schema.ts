import * as v from 'valibot'
import { SURFACES } from '../protocol/surface.ts'
import { fields, forms, oneOf, optionalFields, some } from '../schema/parts.ts'
import { isFields } from '../protocol/fields.ts'
import { appSurface, kindOf, KINDS, STEP_KINDS } from './kinds.ts'

const on = v.optional(
  forms({ one: oneOf(SURFACES), list: some(oneOf(SURFACES)) }, value => (Array.isArray(value) ? 'list' : 'one')),
)

const SCHEMAS = Object.fromEntries(
  STEP_KINDS.map(kind => [kind, fields({ ...KINDS[kind].fields, on, from: v.optional(appSurface) })]),
)

const ALL_FIELDS = [...STEP_KINDS, ...STEP_KINDS.flatMap(kind => Object.keys(KINDS[kind].fields)), 'on', 'from']
const kindless = v.pipe(
  optionalFields(Object.fromEntries(ALL_FIELDS.map(field => [field, v.unknown()]))),
  v.check(() => false, `must have one of ${STEP_KINDS.join(', ')}`),
)

export const stepSchema = forms(SCHEMAS, value => (isFields(value) ? kindOf(value) : undefined), kindless)
