import { define } from './define.ts'

/** Leaves `$.wasm.compile` as the one way to compile. */
export function limitWasm(): void {
  const { Module, Instance } = WebAssembly
  const refuse = (): never => {
    throw new TypeError('WebAssembly is compiled with $.wasm.compile')
  }
  for (const name of ['compile', 'compileStreaming', 'instantiateStreaming']) Reflect.deleteProperty(WebAssembly, name)
  define(WebAssembly, {
    Module: new Proxy(Module, { construct: refuse }),
    // Synchronous beneath, so that no work is left on another thread once the mod looks idle.
    instantiate: async (module: unknown, imports?: WebAssembly.Imports) =>
      module instanceof Module ? new Instance(module, imports) : refuse(),
  })
}
