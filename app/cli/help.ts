import { paint } from '../output/colors.ts'
import type { Command } from './command.ts'

function section(title: string, rows: string[][]): string[] {
  const width = Math.max(...rows.map(([first = '']) => first.length))
  const lines = rows.map(([first = '', second = '']) => `  ${first.padEnd(width)}  ${second}`.trimEnd())
  return rows.length === 0 ? [] : ['', paint('bold', title), ...lines]
}

export const commandHelp = ({ usage, summary, flags, examples }: Command): string =>
  [
    `Usage: modstage ${usage}${flags.length > 0 ? ' [flags]' : ''}`,
    '',
    summary,
    ...section('Flags', flags),
    ...section(
      'Examples',
      examples.map(example => [example]),
    ),
  ].join('\n')

export const overviewHelp = (commands: Command[]): string =>
  [
    'modstage previews and snapshot-tests Claude Code mods on terminal, desktop, vscode and mobile.',
    '',
    'Usage: modstage [command] [mod] [flags]',
    '',
    'The command defaults to preview, and the mod to the current folder. A folder of mods means each mod in it.',
    ...section(
      'Commands',
      commands.map(({ usage, summary }) => [usage, summary]),
    ),
    ...section(
      'Examples',
      commands.map(({ examples }) => examples.slice(0, 1)),
    ),
    '',
    '`modstage COMMAND --help` lists its flags. Exit codes: 0 fine, 1 the mod or a check failed, 2 wrong call.',
  ].join('\n')
