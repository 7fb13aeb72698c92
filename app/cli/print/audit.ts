import { printableJson } from '../../../engine/protocol/printable.ts'
import { formatPlace, Problem } from '../../../engine/protocol/problem.ts'
import { paint } from '../../output/colors.ts'
import { describeProblem, safeText, shortPath } from '../../output/describe-problem.ts'
import type { Finding } from '../../audit/finding.ts'
import { counted } from '../../../engine/wording/counted.ts'
import type { AuditRun } from '../../audit/run-audit.ts'
import { printError } from './notes.ts'

const NAMED_PLACES = 4

const shellWord = (word: string): string => (/^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)

function describeFinding(finding: Finding): string {
  const { rule, severity, mod, story, surface, surfaces, seat, site, widths, otherPlaces } = finding
  const title = `${paint(severity === 'error' ? 'red' : 'yellow', severity)} ${paint('bold', rule)}`
  const [message, ...rest] = describeProblem(finding, process.stdout).split('\n')
  const where = [surface, site?.split(':')[0], seat && `(${seat})`, widths].filter(Boolean).join(' ')
  const others = surfaces.filter(each => each !== surface)
  const places = otherPlaces.map(place => formatPlace({ ...place, file: shortPath(place.file) }))
  const more = places.length > NAMED_PLACES ? ` and ${places.length - NAMED_PLACES} more` : ''
  const notes = [
    `in ${mod} > ${story}: ${where}${others.length > 0 ? `; also on ${others.join(', ')}` : ''}`,
    ...(places.length > 0 ? [`also at ${places.slice(0, NAMED_PLACES).join(', ')}${more}`] : []),
  ]
  const [folder = '.', ...flags] = finding.renderArguments
  const command = `$ modstage render ${[shortPath(folder), ...flags].map(shellWord).join(' ')}`
  const dim = (line: string): string => paint('dim', `  ${safeText(line)}`)
  return [`${title} ${message}`, ...notes.map(dim), ...rest, dim(command), ''].join('\n')
}

/** A mod's findings, or why it could not be audited. */
export function printAudited(result: Finding[] | Problem, isJson: boolean): void {
  if (result instanceof Problem) return printError(result)
  for (const finding of result) console.log(isJson ? printableJson(finding) : describeFinding(finding))
}

export function summariseAudit({ findings, problems, mods, stories, frames }: AuditRun): string {
  const errors = findings.filter(({ severity }) => severity === 'error').length
  const counts = `${counted(errors, 'error')} and ${counted(findings.length - errors, 'warning')}`
  const scope = `${counted(frames, 'frame')} of ${counted(stories, 'story', 'stories')}`
  const unaudited = problems.length > 0 ? ` ${problems.length} of ${mods} mods could not be audited.` : ''
  return `${findings.length === 0 ? 'No findings' : counts} in ${scope}.${unaudited}`
}
