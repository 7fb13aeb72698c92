import { cpSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { makeFolder, ROOT } from './cli.ts'

export const manifest = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'))

/** A copy of the built package to run `npm pack` in. It has no scripts, so nothing is built again under other tests. */
export function packageSource() {
  const source = makeFolder({ 'package.json': { ...manifest, scripts: {} } })
  for (const name of [...manifest.files.filter(entry => !entry.startsWith('!')), 'LICENSE', 'README.md']) {
    cpSync(join(ROOT, name), join(source, name), { recursive: true })
  }
  return source
}
