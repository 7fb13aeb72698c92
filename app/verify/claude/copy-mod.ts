import { cpSync, realpathSync } from 'node:fs'
import { basename, join } from 'node:path'
import type { ClaudeBuild } from './claude-build.ts'

const LEFT_OUT = new Set(['.git', '.modstage', 'node_modules', '__snapshots__'])

/** Claude Code may write in a mod's folder, so it only ever gets a copy. */
export function copyMod(build: ClaudeBuild, root: string): string {
  const source = realpathSync(root)
  const copy = join(build.makeFolder(), basename(root))
  cpSync(source, copy, {
    recursive: true,
    verbatimSymlinks: true,
    filter: path => path === source || !LEFT_OUT.has(basename(path)),
  })
  return copy
}
