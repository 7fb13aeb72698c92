import { existsSync, readdirSync } from 'node:fs'
import { extname, join, sep } from 'node:path'
import { Problem } from '../../../engine/protocol/problem.ts'
import { PACKAGE_FOLDER } from '../../headless/package-folder.ts'

export type PageFile = { path: string; type: string }

const TYPES: Record<string, string | undefined> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.woff': 'font/woff',
  '.woff2': 'font/woff2',
}

/** The built page, by URL path. A request only ever picks from this list, so it cannot name another file. */
export function listPageFiles(): Map<string, PageFile> {
  const folder = join(PACKAGE_FOLDER, 'dist', 'web')
  if (!existsSync(join(folder, 'index.html'))) {
    throw new Problem('The web app is not built', { fix: `Run \`npm run build\` in ${PACKAGE_FOLDER}.`, exitCode: 2 })
  }
  const files = new Map<string, PageFile>()
  for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' })) {
    const type = TYPES[extname(name)]
    if (type) files.set(name === 'index.html' ? '' : name.replaceAll(sep, '/'), { path: join(folder, name), type })
  }
  return files
}
