import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'

/** The built files, whether this code runs from them or from its source. */
export const DIST = join(dirname(createRequire(import.meta.url).resolve('modstage/package.json')), 'dist')
