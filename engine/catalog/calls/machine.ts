import { type Fields, fieldsOf, isFields } from '../../protocol/fields.ts'
import { base64Bytes } from '../../protocol/limits.ts'
import { decodeBase64, isBase64 } from '../base64.ts'
import * as is from '../value-rules.ts'
import { optional } from '../value-rules.ts'
import { call, MAX_PAYLOAD, NO_ARGUMENTS, orElse, reading, ifNamed, type CallContext } from './call-row.ts'

const MAX_TIMEOUT_MS = 600_000
const SIGNALS = [
  'SIGTERM',
  'SIGKILL',
  'SIGINT',
  'SIGHUP',
  'SIGQUIT',
  'SIGUSR1',
  'SIGUSR2',
  'SIGSTOP',
  'SIGCONT',
  'SIGWINCH',
] as const

/** Hooks see absolute paths. What is no path is left for the rule to refuse. */
const resolved = (given: unknown, { resolve }: CallContext): unknown =>
  typeof given === 'string' && given !== '' ? resolve(given) : given
const path = reading(resolved, is.filledString)
const absolutePath = is.matching('an absolute path', /^([A-Za-z]:)?[\\/]/)
const ifVersion = ifNamed(is.count)
const text = optional(is.string)
const flag = optional(is.boolean)
const timeoutMs = optional(is.wholeNumberFrom(1, MAX_TIMEOUT_MS))
const base64 = is.rule<string>('standard, padded base64', value => typeof value === 'string' && isBase64(value))

const textOf = (base64: string): string =>
  new TextDecoder('utf-8', { ignoreBOM: true }).decode(
    new Uint8Array(decodeBase64(base64).buffer, 0, base64Bytes(base64)),
  )

/** Hooks read bytes as text too. */
const withText = (given: Fields): Fields =>
  given.base64 === undefined
    ? {}
    : { base64: given.base64, text: base64(given.base64) ? '' : textOf(given.base64 as string) }

const sizeFault = ({ text, base64 }: { text: string; base64?: string }): string | undefined =>
  (base64 === undefined ? new TextEncoder().encode(text).length : base64Bytes(base64)) > MAX_PAYLOAD
    ? `it writes at most ${MAX_PAYLOAD} bytes`
    : undefined

const markdownName = is.matching('the relative name of a .md file', /^(?![\\/]|(.*[\\/])?\.\.[\\/]).*\.md$/i)

/** Bytes that are UTF-8 reach hooks as a string. */
function bodyOf(body: unknown): unknown {
  const { base64: bytes } = fieldsOf(body)
  if (typeof bytes !== 'string') return body === undefined ? body : String(body)
  return base64(bytes) || textOf(bytes).includes('\ufffd') ? { base64: bytes } : textOf(bytes)
}

function requestOf(init: unknown): unknown {
  if (init === undefined || init === null) return init
  const { method, headers, body, compress, auth, socketPath, timeoutMs, redirect } = fieldsOf(init)
  const asText = (value: unknown): unknown => (value === undefined ? value : String(value))
  const request = {
    method: asText(method),
    headers: headers === undefined ? headers : { ...(headers as Fields) },
    body: bodyOf(body),
    compress,
    auth: asText(auth),
    socketPath: asText(socketPath),
    timeoutMs,
    redirect,
  }
  return Object.fromEntries(Object.entries(request).filter(([, value]) => value !== undefined))
}

const REQUEST = {
  url: is.filledString,
  init: reading(
    requestOf,
    optional(
      is.shaped({
        method: text,
        headers: optional(is.record),
        body: optional(
          is.either<string | { base64: string }>('a string or { base64 }', is.string, is.shaped({ base64 })),
        ),
        socketPath: text,
        timeoutMs,
        redirect: optional(is.oneOf('follow', 'manual')),
      }),
    ),
  ),
}

const form = orElse('text', is.oneOf('text', 'bytes'))

const argv = is.rule<[string, ...string[]]>(
  'a list of strings that starts with the command',
  value => Array.isArray(value) && value.every(word => typeof word === 'string') && Boolean(value[0]),
)
const env = is.rule<Record<string, string>>(
  'an object of strings',
  value => isFields(value) && Object.values(value).every(one => typeof one === 'string'),
)
const CHILD = { cwd: optional(is.filledString), env: optional(env), sandbox: flag }
const RUN = { ...CHILD, stdin: text, timeoutMs, terminal: flag }
/** The host says whether it is one that `process.open` gave. */
const token = is.anything
const HELD = { pins: 'token subject' }

const copyName = is.matching(
  'up to 64 letters, digits, ".", "_" and "-", in parts joined by "/"',
  /^(?=.{1,64}$)(?!(.*\/)?\.\.?(\/|$))[\w.-]+(\/[\w.-]+)*$/,
)

/** What a mod does on the machine: files, the network, programs, version control and WebAssembly. */
export const MACHINE_CALLS = {
  'fs.read': call({
    takes: 'path ...',
    fields: { path, as: form, offset: optional(is.count), length: optional(is.wholeNumberFrom(0, MAX_PAYLOAD)) },
  }),
  'fs.write': call({
    takes: 'path data ...',
    reshape: ({ data }) => ({ text: data, base64: undefined, ...withText(fieldsOf(data)) }),
    fields: { path, text: is.string, base64: optional(base64), ifVersion },
    live: sizeFault,
  }),
  'fs.remove': call({ takes: 'path ...', fields: { path, ifVersion } }),
  'fs.rename': call({ takes: 'from to', fields: { from: path, to: path } }),
  'fs.copy': call({ takes: 'from to', fields: { from: path, to: path } }),
  'fs.list': call({ takes: 'path', reshape: ({ path = '.' }) => ({ path }), fields: { path } }),
  'fs.exists': call({ takes: 'path', fields: { path } }),
  'fs.stat': call({ takes: 'path ...', fields: { path, resolve: orElse(false, is.boolean) } }),
  'fs.ancestors': call({
    fields: {
      names: is.listOf(markdownName),
      of: reading(resolved, optional(is.filledString)),
      below: optional(is.filledString),
    },
  }),

  'http.fetch': call({ takes: 'url init', fields: REQUEST, endsWithHook: true }),
  'http.stream': call({
    takes: 'url init ...',
    fields: { ...REQUEST, as: form },
    signalAt: 2,
    returns: 'stream',
    raises: 'other',
  }),

  'process.run': call({
    takes: 'argv init',
    reshape: ({ init }) =>
      isFields(init)
        ? { init: Object.fromEntries(Object.entries(init).filter(([name]) => Object.hasOwn(RUN, name))) }
        : {},
    fields: { argv, init: optional(is.shaped(RUN)) },
    check: ({ init }) =>
      init?.terminal && (init.stdin !== undefined || init.sandbox)
        ? 'terminal goes with neither stdin nor sandbox'
        : undefined,
    endsWithHook: true,
  }),
  'process.spawn': call({ fields: { argv, ...CHILD, input: text }, returns: 'stream', event: { chunkTag: 'stream' } }),
  'process.hookEnv': NO_ARGUMENTS,
  'process.open': call({
    fields: { argv, ...CHILD, cwd: reading((cwd = '.', context) => resolved(cwd, context), is.filledString) },
    others: 'kept',
  }),
  'process.send': call({
    reshape: withText,
    fields: { token, text: is.string, base64: optional(base64) },
    check: sizeFault,
    event: HELD,
  }),
  'process.end': call({ fields: { token }, event: HELD }),
  'process.read': call({ fields: { token, as: form }, event: HELD }),
  'process.signal': call({
    fields: { token, signal: is.oneOf(...SIGNALS), to: orElse('child', is.oneOf('child', 'group')) },
    event: HELD,
  }),
  'process.close': call({ fields: { token }, event: HELD }),

  'vcs.detect': call({ fields: { path }, raises: 'engine' }),
  'vcs.list': call({ fields: { path }, raises: 'engine' }),
  'vcs.diff': call({
    fields: {
      path,
      vcs: is.string,
      base: is.oneOf('head', 'default'),
      paths: optional(is.listOf(is.string)),
      isStatOnly: flag,
    },
    raises: 'engine',
  }),
  'vcs.status': call({
    fields: { path: absolutePath, name: text, vcs: text, since: text, agentId: text },
    raises: 'engine',
  }),
  'vcs.isolate': call({
    fields: {
      name: copyName,
      from: absolutePath,
      for: is.oneOf('agent', 'session'),
      agentId: text,
      parentAgentId: text,
      base: is.oneOf('fresh', 'head'),
    },
    raises: 'engine',
  }),
  'vcs.release': call({
    fields: {
      path: absolutePath,
      name: is.string,
      vcs: is.string,
      agentId: text,
      isDiscard: is.boolean,
      reason: is.string,
    },
    raises: 'engine',
  }),

  'wasm.compile': call({ fields: {}, event: { keeps: 'path' } }),
}
