import { readdirSync } from 'node:fs'
import { homedir } from 'node:os'
import { join, resolve } from 'node:path'
import { isFile, isFolder } from '../../engine/loader/read-text.ts'
import { Problem } from '../../engine/protocol/problem.ts'

const SESSION_ID = /^[\w-]+$/

/** A file, or the session with this id in the user's Claude Code folder. No other transcript there is opened. */
export function findTranscript(given: string): string {
  if (isFile(given)) return resolve(given)
  if (isFolder(given) || !SESSION_ID.test(given)) {
    throw new Problem(isFolder(given) ? 'This is a folder, not a transcript.' : 'There is no such file.', {
      place: { file: resolve(given) },
      fix: "Name a session's .jsonl file, or give its id.",
      exitCode: 2,
    })
  }
  const projects = join(process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude'), 'projects')
  const names = isFolder(projects) ? readdirSync(projects).sort() : []
  const [file, ...others] = names.map(name => join(projects, name, `${given}.jsonl`)).filter(isFile)
  if (file === undefined) {
    throw new Problem(`No file and no session is named ${given}.`, {
      place: { file: projects },
      fix: "Claude Code's /status shows the session's id. If its folder is elsewhere, set CLAUDE_CONFIG_DIR.",
      exitCode: 2,
    })
  }
  if (others.length === 0) return file
  throw new Problem(`More than one project has a session ${given}.`, {
    fix: `Name one of these files: ${[file, ...others].join(', ')}`,
    exitCode: 2,
  })
}
