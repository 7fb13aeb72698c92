import type { Fields } from './fields.ts'

/** The `plugin.json` of a mod that has loaded. Each entry of `userConfig` declares one option. */
export type Manifest = Fields & { userConfig?: Record<string, Fields> }
