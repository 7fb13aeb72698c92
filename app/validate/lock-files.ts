import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Finding } from '../../engine/loader/findings.ts'
import { isFile } from '../../engine/loader/read-text.ts'
import { Problem } from '../../engine/protocol/problem.ts'

/** Each lock file, and what takes a package out of it. */
const LOCK_FILES = {
  'package-lock.json': 'npm uninstall',
  'npm-shrinkwrap.json': 'npm uninstall',
  'bun.lock': 'bun remove',
  'yarn.lock': 'yarn remove',
  'pnpm-lock.yaml': 'pnpm remove',
}
/** A key that names the package, in any of those formats. */
const ENTRY = /^\s*"?(?:node_modules\/)?modstage(?:@.*|"?\s*:)|"(?:node_modules\/)?modstage"\s*:/

/** Claude Code installs what a plugin's lock file lists, dev dependencies too, on each of its users' machines. */
export function lockFileWarnings(root: string): Finding[] {
  return Object.entries(LOCK_FILES).flatMap(([name, remove]): Finding[] => {
    const file = join(root, name)
    const lines = isFile(file) ? readFileSync(file, 'utf8').split('\n') : []
    const line = lines.findIndex(text => ENTRY.test(text)) + 1
    if (line === 0) return []
    const problem = new Problem(
      "modstage is in the plugin's lock file. Claude Code then tries to fetch it for each user, or skips all of the plugin's dependencies.",
      { place: { file, line }, fix: `Run \`${remove} modstage\` there, and install modstage outside the plugin.` },
    )
    return [{ severity: 'warning', path: name, problem }]
  })
}
