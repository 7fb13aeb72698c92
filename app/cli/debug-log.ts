import { openSync, writeSync } from 'node:fs'
import type { LogEntry } from '../../engine/protocol/log.ts'
import type { Flags } from './command.ts'
import { safeText } from '../output/describe-problem.ts'
import { misuse, textFlag } from './read-flags.ts'

function openLogFile(file: string): number {
  try {
    return openSync(file, 'w')
  } catch {
    throw misuse(`--debug-file ${file} cannot be written`, 'Name a file in a folder that exists.')
  }
}

/** The sink for `--debug [CATEGORY]` and `--debug-file`. Categories take commas, and `!name` leaves one out. */
export function openDebugLog(flags: Flags): (entry: LogEntry) => void {
  const file = textFlag(flags, 'debugFile')
  const descriptor = file === undefined ? undefined : openLogFile(file)
  const names = textFlag(flags, 'debug')?.split(',') ?? []
  const wanted = names.filter(name => !name.startsWith('!'))
  const isShown = (category: string): boolean =>
    !names.includes(`!${category}`) && (wanted.length === 0 || wanted.includes(category))

  const warned = new Set<string>()

  return entry => {
    if (entry.type !== 'debug') return
    // What a replay skipped changes what the user sees, so it is said once even with no flag.
    if (entry.category === 'replay' && entry.level === 'warn' && !flags['debug'] && !warned.has(entry.text)) {
      warned.add(entry.text)
      process.stderr.write(`warning: ${safeText(entry.text)}\n`)
    }
    if (!isShown(entry.category)) return
    const line = `[${entry.level.toUpperCase()}] [${entry.category}] ${safeText(entry.text)}\n`
    if (descriptor !== undefined) writeSync(descriptor, line)
    if (flags['debug']) process.stderr.write(line)
  }
}
