import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { PACKAGE_FOLDER } from '../../headless/package-folder.ts'
import type { ClaudeBuild } from './claude-build.ts'

export const STAND_IN_NAME = 'stand-in'

export const verifyAsset = (name: string): string =>
  readFileSync(join(PACKAGE_FOLDER, 'assets', 'verify', name), 'utf8')

/** Writes a mod of our own for Claude Code to run. It takes the place of the user's, whose code stays out of it. */
export function writeStandInMod(
  build: ClaudeBuild,
  hooks: string,
  files: Record<string, string> = {},
  name = STAND_IN_NAME,
): string {
  const folder = join(build.makeFolder(), name)
  const all = {
    '.claude-plugin/plugin.json': JSON.stringify({ name, version: '1.0.0' }),
    'hooks/hooks.json': JSON.stringify({ modules: ['./register.js'] }),
    'hooks/register.js': hooks,
    'hooks/rebuild.js': verifyAsset('rebuild.js'),
    ...files,
  }
  for (const [file, text] of Object.entries(all)) {
    mkdirSync(dirname(join(folder, file)), { recursive: true })
    writeFileSync(join(folder, file), text)
  }
  return folder
}
