import { isAbsolute, relative } from 'node:path'
import { printable } from '../../engine/protocol/printable.ts'
import { formatPlace, type SourcePlace } from '../../engine/protocol/problem.ts'
import { paint } from './colors.ts'

/** Relative to the current folder when it is inside it. */
export function shortPath(file: string): string {
  const path = relative(process.cwd(), file)
  return path.startsWith('..') || isAbsolute(path) ? file : path || '.'
}

/** In a CI log, `::` at the start of a line or `##[` anywhere would start a workflow command. */
export const withoutWorkflowCommands = (text: string): string =>
  text.replace(/^(\s*):(?=:)/gm, '$1:\u200b').replaceAll('##[', '##\u200b[')

/** Makes a mod's text safe for a terminal and for a CI log. */
export const safeText = (text: string): string => withoutWorkflowCommands(printable(text))

type Described = {
  message: string
  trail?: string | undefined
  place?: SourcePlace | undefined
  fix?: string | undefined
}

/** A `Problem` or a `Fault`: what happened, where, and what to do. */
export function describeProblem(
  { message, trail, place, fix }: Described,
  stream: NodeJS.WriteStream = process.stderr,
): string {
  const where = [trail, place && formatPlace({ ...place, file: shortPath(place.file) })].filter(Boolean).join(', ')
  const lines = [safeText(message)]
  if (where) lines.push(paint('dim', `  at ${safeText(where)}`, stream))
  if (fix) lines.push(`  ${safeText(fix)}`)
  return lines.join('\n')
}
