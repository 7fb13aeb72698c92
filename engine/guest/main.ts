import type { Bridge } from './bridge.ts'
import { freezeBuiltIns } from './built-ins.ts'
import { installByteCodecs } from './byte-codecs.ts'
import { installDisposal } from './disposal.ts'
import { installLazyPolyfills } from './lazy-polyfills.ts'
import { pinTime } from './pin-time.ts'
import { limitWasm } from './wasm.ts'
import { installWebGlobals } from './web-globals.ts'

export * as stateModule from './atoms.ts'

/** Node has these and Claude Code's hooks do not. */
const ABSENT = ['WeakRef', 'FinalizationRegistry', 'SharedArrayBuffer', 'Atomics']

/** Gives a fresh context the globals that a hooks module has in Claude Code. */
export function install(bridge: Bridge): void {
  for (const name of ABSENT) Reflect.deleteProperty(globalThis, name)
  if (bridge.keepsWasm) limitWasm()
  else Reflect.deleteProperty(globalThis, 'WebAssembly')
  installDisposal()
  if (bridge.pinned) pinTime(bridge.pinned)
  installWebGlobals(bridge)
  installByteCodecs(bridge)
  installLazyPolyfills(bridge)
  freezeBuiltIns()
}
