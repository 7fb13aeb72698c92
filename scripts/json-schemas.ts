// The JSON Schemas for editors, made from the schemas that check the files. Rules that span fields are left to those.
import { type ConversionConfig, type JsonSchema, toJsonSchema } from '@valibot/to-json-schema'
import type { GenericSchema } from 'valibot'
import { configSchema } from '../engine/loader/read-config.ts'
import type { SchemaName } from '../engine/loader/schema-files.ts'
import { object } from '../engine/schema/parts.ts'
import { storySchema } from '../engine/stories/story-schema.ts'

const CONVERSION: ConversionConfig = {
  errorMode: 'ignore',
  // A pipe here narrows from any object to its fields, and the last of those says the most.
  typeMode: 'output',
  overrideSchema({ valibotSchema }) {
    if ('forms' in valibotSchema) return { anyOf: (valibotSchema.forms as GenericSchema[]).map(convert) }
    if (valibotSchema.type === 'lazy') return {}
    return valibotSchema === object ? { type: 'object' } : undefined
  },
}

/** The converter makes a definition of a lazy schema's first form, and refers to that wherever it meets it again. */
function convert(schema: GenericSchema): JsonSchema {
  const { $schema: _draft, $defs = {}, ...converted } = toJsonSchema(schema, CONVERSION)
  const inlined = (_key: string, value: JsonSchema | null): unknown =>
    $defs[value?.$ref?.split('/').at(-1) ?? ''] ?? value
  return JSON.parse(JSON.stringify(converted, inlined))
}

const $schema = 'http://json-schema.org/draft-07/schema#'
const story = { $ref: '#/definitions/story' }
const stories: JsonSchema = { type: 'array', items: story }
const listed: JsonSchema = {
  type: 'object',
  properties: { $schema: { type: 'string' }, stories },
  required: ['stories'],
  additionalProperties: false,
}

export const JSON_SCHEMAS: Record<SchemaName, object> = {
  story: {
    $schema,
    title: 'modstage stories',
    anyOf: [story, stories, listed],
    definitions: { story: convert(storySchema) },
  },
  config: { $schema, title: 'modstage.config.json', ...convert(configSchema) },
}
