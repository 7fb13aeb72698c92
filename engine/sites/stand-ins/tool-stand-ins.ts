import type { Surface } from '../../protocol/surface.ts'
import type { Tree } from '../../protocol/tree.ts'
import {
  box,
  column,
  counted,
  listOf,
  marked,
  named,
  numberOf,
  ONE_LINE,
  type Props,
  recordOf,
  stringOf,
  text,
} from './stand-in-parts.ts'

/** The input field that says most about a call, whatever the tool. */
const SUBJECT_FIELDS = ['command', 'file_path', 'pattern', 'url', 'query', 'description', 'subject', 'path']
const RESULT_LINES = 3

const GROUP_PHRASES: Record<string, [verb: string, noun: string]> = {
  Read: ['read', 'file'],
  Grep: ['searched for', 'pattern'],
  Glob: ['searched for', 'pattern'],
  Bash: ['ran', 'shell command'],
}

export const subjectOf = (input: unknown): string =>
  SUBJECT_FIELDS.map(field => stringOf(recordOf(input)[field]).split('\n')[0]).find(Boolean) ?? ''

function callColor({ isErrored, isInterrupted, isRunning }: Props): string {
  if (isErrored || isInterrupted) return 'error'
  return isRunning ? 'inactive' : 'success'
}

export function toolUse(props: Props, surface: Surface): Tree {
  const subject = subjectOf(props.input)
  const isTerminal = surface === 'terminal'
  const detail = text({ dimColor: !isTerminal, ...ONE_LINE }, isTerminal ? subject && `(${subject})` : subject)
  const line = box({ columnGap: isTerminal ? 0 : 1 }, named(stringOf(props.tool)), detail)
  const interruption = props.isInterrupted ? text({ color: 'error' }, 'Interrupted') : undefined
  return marked('●', { color: callColor(props) }, column(line, interruption))
}

function resultText(output: unknown): string {
  if (typeof output === 'string') return stringOf(output)
  const { stdout, stderr, file, filePath, filenames, content, type } = recordOf(output)
  if (typeof stdout === 'string') return stringOf(stdout) || stringOf(stderr) || 'No output'
  if (file) return `Read ${counted(numberOf(recordOf(file).numLines), 'line')}`
  if (filePath) return `${type === 'create' ? 'Wrote' : 'Changed'} ${stringOf(filePath)}`
  return stringOf(content) || (filenames ? `Found ${counted(listOf(filenames).length, 'file')}` : 'Done')
}

/** What a tool or a command printed, under its row. */
export const under = (surface: Surface, body: Tree | undefined): Tree =>
  surface === 'terminal'
    ? marked('  ⎿ ', { dimColor: true }, body)
    : box({ paddingLeft: 2, flexDirection: 'column' }, body)

export function toolResult({ output, isErrored, isExpanded }: Props, surface: Surface): Tree {
  const lines = resultText(output).trimEnd().split('\n')
  const shown = isExpanded ? lines : lines.slice(0, RESULT_LINES)
  const rest = lines.length > shown.length ? [`… ${counted(lines.length - shown.length, 'more line')}`] : []
  const paint = isErrored ? { color: 'error' } : { dimColor: true }
  return under(surface, text({ ...paint, mono: true, size: 'footnote' }, [...shown, ...rest].join('\n')))
}

export function toolGroup(props: Props, surface: Surface): Tree | undefined {
  const calls = listOf(props.calls).map(recordOf)
  if (calls.length === 0) return undefined
  if (props.isExpanded) return column(...calls.map(call => toolUse(call, surface)))

  const tallies = new Map<string, { noun: string; count: number }>()
  for (const call of calls) {
    const tool = stringOf(call.tool)
    const [verb, noun] = (Object.hasOwn(GROUP_PHRASES, tool) && GROUP_PHRASES[tool]) || ['used', 'tool']
    tallies.set(verb, { noun, count: (tallies.get(verb)?.count ?? 0) + 1 })
  }
  const summary = [...tallies].map(([verb, { noun, count }]) => `${verb} ${counted(count, noun)}`).join(', ')
  const line = text({ dimColor: true }, summary.charAt(0).toUpperCase() + summary.slice(1))
  return marked(surface === 'terminal' ? ' ' : '›', { dimColor: true }, line)
}
