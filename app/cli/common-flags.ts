import type { Command } from './command.ts'

export const DEBUG_FLAGS: Command['flags'] = [
  ['--debug [category]', 'Write the debug log to stderr'],
  ['--debug-file <file>', 'Write the debug log to a file'],
]

export const WORLD_FLAGS: Command['flags'] = [
  ['--cwd <dir>', 'Show the mod a real folder; its writes stay in memory'],
  ['--allow <what>', 'Grant real effects: process, net, write (comma-separated)'],
]

export const REPORT_FLAGS: Command['flags'] = [
  ['--json', 'Print one JSON line for each snapshot'],
  ['--junit <file>', 'Write a JUnit report'],
]
