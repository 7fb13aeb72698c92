import { posix, win32 } from 'node:path'
import { isAnyArrayBuffer } from 'node:util/types'
import { fieldsOf, isFields, type Fields } from '../../protocol/fields.ts'
import { pick } from '../realm/plain-data.ts'
import { Lent, plainCall, raiseAs, refusal, streamCall, valueOf, type Call, type Caller } from './caller.ts'
import { conditionalWrite } from './data-calls.ts'

/** Hooks see absolute paths. What is no path is left for the event's rule to refuse. */
export function absolute({ engine }: Caller, path: unknown): unknown {
  const { cwd } = engine.options
  return typeof path === 'string' && path !== '' ? (cwd.startsWith('/') ? posix : win32).resolve(cwd, path) : path
}

const withAbsolute = (caller: Caller, args: unknown, ...names: string[]): Fields =>
  Object.fromEntries(
    Object.entries(fieldsOf(args)).map(([name, value]) => [
      name,
      names.includes(name) ? absolute(caller, value) : value,
    ]),
  )

const pathCall =
  (event: string, restOf: (options: Fields) => Fields = () => ({})): Call =>
  async (caller, path, options) =>
    valueOf(caller, event, { path: absolute(caller, path), ...restOf(fieldsOf(options)) })

const moveCall =
  (event: string): Call =>
  (caller, from, to) =>
    valueOf(caller, event, withAbsolute(caller, { from, to }, 'from', 'to'))

function contentOf(data: unknown): Fields {
  const { base64 } = fieldsOf(data)
  return typeof base64 === 'string' ? { text: Buffer.from(base64, 'base64').toString(), base64 } : { text: data }
}

const requestOf = (url: unknown, init: unknown): Fields => ({
  url: url instanceof URL ? url.href : url,
  ...(isFields(init) && { init: pick(init, 'method headers body auth socketPath timeoutMs redirect compress') }),
})

const streamResponse: Call = (caller, url, init, options) =>
  streamCall(caller, async ({ emit, abort }) => {
    const { as, signal } = fieldsOf(options)
    const response = fieldsOf(await valueOf(caller, 'http.fetch', requestOf(url, init), { abort, signal }))
    const text = String(response.text ?? '')
    if (text) await emit(as === 'bytes' ? { base64: Buffer.from(text).toString('base64') } : { text })
    return { ...response, text: '' }
  })

function wasmInput(caller: Caller, source: unknown): Fields {
  const base64 = typeof source === 'string' && caller.plugin.mod?.wasm?.[source]
  if (base64) return { path: source, base64 }
  if (isAnyArrayBuffer(source)) return { base64: Buffer.from(source).toString('base64') }
  if (!ArrayBuffer.isView(source))
    throw refusal(caller, 'wasm.compile', "it takes a .wasm file of the plugin's, or bytes")
  return { base64: Buffer.from(source.buffer, source.byteOffset, source.byteLength).toString('base64') }
}

export const MACHINE_CALLS: Record<string, Call> = {
  'fs.read': pathCall('fs.read', options => ({ as: options.as ?? 'text', ...pick(options, 'offset length') })),
  'fs.stat': pathCall('fs.stat', options => ({ resolve: options.resolve === true })),
  'fs.exists': pathCall('fs.exists'),
  'fs.list': (caller, path = '.') => pathCall('fs.list')(caller, path),
  'fs.write': (caller, path, data, options) =>
    conditionalWrite(caller, 'fs.write', { path: absolute(caller, path), ...contentOf(data) }, options),
  'fs.remove': (caller, path, options) =>
    conditionalWrite(caller, 'fs.remove', { path: absolute(caller, path) }, options),
  'fs.rename': moveCall('fs.rename'),
  'fs.copy': moveCall('fs.copy'),
  'fs.ancestors': (caller, request) => valueOf(caller, 'fs.ancestors', withAbsolute(caller, request, 'of', 'below')),

  'http.fetch': plainCall('http.fetch', requestOf),
  'http.stream': streamResponse,

  'process.run': plainCall('process.run', (argv, init) => pick({ argv, init }, 'argv init')),
  'process.spawn': (caller, request) => streamCall(caller, leg => valueOf(caller, 'process.spawn', request, leg)),

  ...Object.fromEntries(
    ['detect', 'diff', 'isolate', 'list', 'status', 'release'].map((verb): [string, Call] => [
      `vcs.${verb}`,
      (caller, args) => raiseAs(caller, `vcs.${verb}`, withAbsolute(caller, args, 'path', 'from')),
    ]),
  ),

  'wasm.compile': async (caller, source) => {
    const { base64 } = fieldsOf(await valueOf(caller, 'wasm.compile', wasmInput(caller, source)))
    return new Lent(new caller.plugin.realm.WasmModule(Buffer.from(String(base64), 'base64')))
  },
}
