import { relative } from 'node:path'
import type { SourcePlace } from '../../engine/protocol/problem.ts'
import { safeText } from './describe-problem.ts'

/** A failure or a warning that GitHub shows beside a line of a pull request. */
export type Annotation = { level: 'error' | 'warning'; title: string; message: string; place?: SourcePlace }

const encode = (text: string, special: RegExp): string => safeText(text).replace(special, encodeURIComponent)
const property = (text: string): string => encode(text, /[%\n:,]/g)

/** The workflow command for it. `workspace` is the folder that GitHub takes paths from. */
export function annotationCommand({ level, title, message, place }: Annotation, workspace: string): string {
  const properties = [
    place && `file=${property(relative(workspace, place.file).replaceAll('\\', '/'))}`,
    place?.line && `line=${Number(place.line)}`,
    `title=${property(title)}`,
  ]
  return `::${level} ${properties.filter(Boolean).join(',')}::${encode(message, /[%\n]/g)}`
}
