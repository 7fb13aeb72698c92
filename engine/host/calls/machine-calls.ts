import { isAnyArrayBuffer } from 'node:util/types'
import type { Fields } from '../../protocol/fields.ts'
import { type Caller, type CallHandlers, Lent, refusal, valueOf } from './caller.ts'
import { conditionalWrite } from './data-calls.ts'

function wasmInput(caller: Caller, source: unknown): Fields {
  const base64 = typeof source === 'string' && caller.plugin.mod?.wasm?.[source]
  if (base64) return { path: source, base64 }
  if (isAnyArrayBuffer(source)) return { base64: Buffer.from(source).toString('base64') }
  if (!ArrayBuffer.isView(source))
    throw refusal(caller, 'wasm.compile', "it takes a .wasm file of the plugin's, or bytes")
  return { base64: Buffer.from(source.buffer, source.byteOffset, source.byteLength).toString('base64') }
}

export const MACHINE_HANDLERS: CallHandlers = {
  'fs.write': conditionalWrite('fs.write'),
  'fs.remove': conditionalWrite('fs.remove'),

  'http.stream': async (caller, { as, ...request }, { emit, ...options }) => {
    const response = (await valueOf(caller, 'http.fetch', request, options)) ?? {}
    const text = String(response.text ?? '')
    if (text) await emit?.(as === 'bytes' ? { base64: Buffer.from(text).toString('base64') } : { text })
    return { ...response, text: '' }
  },

  'wasm.compile': async (caller, _input, _options, [source]) => {
    const { base64 } = (await valueOf(caller, 'wasm.compile', wasmInput(caller, source))) ?? {}
    return new Lent(new caller.plugin.realm.WasmModule(Buffer.from(String(base64), 'base64')))
  },
}
