import { createRequire } from 'node:module'
import { dirname } from 'node:path'

/** Where modstage is installed, whether this runs from source or from the build. */
export const PACKAGE_FOLDER: string = dirname(createRequire(import.meta.url).resolve('modstage/package.json'))
