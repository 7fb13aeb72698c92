import * as v from 'valibot'
import { type Fields, isFields } from '../protocol/fields.ts'
import { matchesUrl } from '../protocol/url-pattern.ts'
import {
  DIRTS,
  type HttpFixture,
  type McpFixture,
  type ModelFixture,
  type ProcessFixture,
} from '../protocol/world-fixture.ts'
import {
  amount,
  between,
  fields,
  flag,
  forms,
  list,
  name,
  object,
  oneOf,
  optionalFields,
  some,
  table,
  text,
} from './parts.ts'

const status = between(100, 599)
export const instant = v.pipe(
  text,
  v.check(
    // With no zone, a time would be read in the machine's own.
    value => /^\d{4}-\d\d-\d\d([T ].+(Z|[+-]\d\d:?\d\d))?$/.test(value) && !Number.isNaN(Date.parse(value)),
    'must be a time with its zone, such as 2026-01-05T09:00:00Z',
  ),
)

export const modelReply = forms({ text, fields: optionalFields({ match: text, text, status }) }, value =>
  isFields(value) ? 'fields' : 'text',
)

const MOST_DELAY_MS = 366 * 86_400_000
const code = v.pipe(text, v.regex(/^[A-Z][A-Z\d_]*$/, 'must be an error code, such as ENOENT'))
const TROUBLE = { delay: between(0, MOST_DELAY_MS), error: code }

/** A fixture: the fields that say what it `asks` for, and an answer or `replies`. `either` cannot both be given. */
function fixture(asks: v.ObjectEntries, answer: v.ObjectEntries, ...either: string[]) {
  const reply = v.partial(v.object({ ...answer, ...TROUBLE })).entries
  const hasOne = v.check(
    (given: Fields) => either.filter(field => given[field] !== undefined).length < 2,
    `must not have both ${either.join(' and ')}`,
  )
  return v.pipe(fields({ ...asks, ...reply, replies: v.optional(some(v.pipe(fields(reply), hasOne))) }), hasOne)
}

/** Refuses an entry that no call can reach, since one before it answers all that it would. */
function reachable<Entry>(item: v.GenericSchema, hides: (earlier: Entry, later: Entry) => boolean, fix: string) {
  return v.pipe(
    list(item),
    v.rawCheck(({ dataset, addIssue }) => {
      const all = (dataset.typed ? dataset.value : []) as Entry[]
      all.forEach((value, key) => {
        const first = all.findIndex((other, index) => index === key || hides(other, value))
        if (first === key) return
        const path: [v.ArrayPathItem] = [{ type: 'array', origin: 'value', input: all, key, value }]
        addIssue({ message: `can never answer, because entry ${first} answers first. ${fix}`, path })
      })
    }),
  )
}

const IN_TURN = 'To answer in turn, give that one `replies`'
const processFixture = fixture(
  { argv: some(text), cwd: v.optional(name) },
  { stdout: v.unknown(), stdoutFile: name, stderr: text, exitCode: between(0, 255) },
  'stdout',
  'stdoutFile',
)
const httpFixture = fixture(
  { url: name, method: v.optional(name) },
  { status, headers: table(text), body: v.unknown(), bodyFile: name },
  'body',
  'bodyFile',
)

const FILE_FORMS = { base64: text, file: name, link: text, size: between(0, Number.MAX_SAFE_INTEGER), error: code }
const fileForm = v.pipe(
  optionalFields(FILE_FORMS),
  v.check(given => Object.keys(given).length === 1, `must have one of ${Object.keys(FILE_FORMS).join(', ')}`),
)
const files = table(forms({ text: v.nullable(text), fileForm }, value => (isFields(value) ? 'fileForm' : 'text')))

const CHANGEABLE = {
  now: instant,
  files,
  env: table(text),
  store: object,
  settings: object,
  process: reachable<ProcessFixture>(
    processFixture,
    (a, b) =>
      a.cwd === b.cwd && a.argv.length === b.argv.length && a.argv.every((word, index) => word === b.argv[index]),
    IN_TURN,
  ),
  http: reachable<HttpFixture>(
    httpFixture,
    (a, b) =>
      matchesUrl(a.url, b.url) && (a.method === undefined || a.method.toUpperCase() === b.method?.toUpperCase()),
    `Put the narrower one first. ${IN_TURN}`,
  ),
  model: reachable<ModelFixture>(
    modelReply,
    (a, b) =>
      typeof a !== 'string' && typeof b !== 'string' && a.match !== undefined && (b.match?.includes(a.match) ?? false),
    'Put the longer `match` first',
  ),
  mcp: reachable<McpFixture>(
    fixture({ server: name, tool: name }, { text, isError: flag }),
    (a, b) => a.server === b.server && a.tool === b.tool,
    IN_TURN,
  ),
  usage: optionalFields({
    window: between(1000, 100_000_000),
    rateLimits: list(fields({ kind: name, percentUsed: amount, resetsAt: v.optional(instant) })),
  }),
}

/** What a `world` step may lay over the story's. */
export const worldChange = optionalFields(CHANGEABLE)

export const world = optionalFields({
  ...CHANGEABLE,
  project: v.literal('sample', "must be 'sample'"),
  dirt: oneOf(DIRTS),
  recorded: optionalFields({ cwd: name, files, process: list(processFixture), http: list(httpFixture) }),
})
