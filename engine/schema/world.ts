import * as v from 'valibot'
import { isFields } from '../transcript/fields.ts'
import { amount, between, fields, flag, list, name, object, optionalFields, some, table, text } from './parts.ts'

const status = between(100, 599)
export const instant = v.pipe(
  text,
  v.check(
    // With no zone, a time would be read in the machine's own.
    value => /^\d{4}-\d\d-\d\d([T ].+(Z|[+-]\d\d:?\d\d))?$/.test(value) && !Number.isNaN(Date.parse(value)),
    'must be a time with its zone, such as 2026-01-05T09:00:00Z',
  ),
)

export const modelReply = v.lazy(value => (isFields(value) ? optionalFields({ match: text, text, status }) : text))

export const world = optionalFields({
  now: instant,
  files: table(v.lazy(value => (isFields(value) ? fields({ base64: text }) : text))),
  env: table(text),
  store: object,
  settings: object,
  process: list(
    fields({
      argv: some(text),
      stdout: v.optional(text),
      stderr: v.optional(text),
      exitCode: v.optional(between(0, 255)),
    }),
  ),
  http: list(
    fields({
      url: name,
      method: v.optional(name),
      status: v.optional(status),
      headers: v.optional(table(text)),
      body: v.optional(v.unknown()),
    }),
  ),
  model: list(modelReply),
  mcp: list(fields({ server: name, tool: name, text, isError: v.optional(flag) })),
  usage: optionalFields({
    window: between(1000, 100_000_000),
    rateLimits: list(fields({ kind: name, percentUsed: amount, resetsAt: v.optional(instant) })),
  }),
})
