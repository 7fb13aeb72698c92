import { readFileSync } from 'node:fs'
import type { ClaudeBuild } from '../../app/verify/claude/claude-build.ts'

/** One file of the conformance data. It holds its own inputs, and `record` gives its new text. */
export type Recording = { file: string; record(build: ClaudeBuild): Promise<string> }

export const readJsonLines = <Entry>(file: string): Entry[] =>
  readFileSync(file, 'utf8')
    .split('\n')
    .filter(Boolean)
    .map(line => JSON.parse(line) as Entry)

export const toJsonLines = (entries: readonly unknown[]): string =>
  entries.map(entry => `${JSON.stringify(entry)}\n`).join('')
