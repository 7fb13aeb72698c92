import type { Manifest } from '../protocol/manifest.ts'
import type { ModuleUses } from './scan/module-uses.ts'

/** A script for `node:vm`, with its source map. Running it gives `(require) => exports`; await them, as a module may await. */
export type Bundle = { code: string; map: string; file: string }

export type ShaderFile = { file: string; text: string }

/** A mod read from disk and bundled: plain data, so that it can be sent to the child process. */
export type LoadedMod = {
  name: string
  /** As the user named it, symbolic links kept. */
  root: string
  manifest: Manifest
  /** The hooks modules, in the order of `hooks.json`. */
  modules: Bundle[]
  /** Client modules, by the `module` prop that names them. */
  clients: Record<string, Bundle>
  /** The base64 of each `.wasm` file, by the path that its `$.wasm.compile` call is given. */
  wasm?: Record<string, string>
  /** By the `module` prop that names each. They are compiled when one is drawn. */
  shaders?: Record<string, ShaderFile | undefined>
  /** What the hooks module's source says that it hooks and calls: `e.uses` at `plugin.register`. */
  uses?: Partial<ModuleUses>
  /** The tiers that its `next.to` calls name. With any, it loads only in a managed tier. */
  nextTo?: string[]
  /** Every file that was read, for a watcher. */
  files: string[]
}

export const setsTheme = ({ uses }: LoadedMod): boolean => uses?.calls?.includes('theme.set') ?? false
