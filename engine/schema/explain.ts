import type * as v from 'valibot'
import { Problem, type SourcePlace } from '../protocol/problem.ts'
import { didYouMean } from '../wording/did-you-mean.ts'
import { UNKNOWN_FIELD } from './parts.ts'

export type FieldPath = (string | number)[]
/** Finds a field of the checked value in its file. */
export type Locate = (path: FieldPath) => SourcePlace

const SHOWN_CHARACTERS = 60

export const describePath = (path: FieldPath): string =>
  path.map((part, index) => (typeof part === 'number' ? `[${part}]` : index === 0 ? part : `.${part}`)).join('')

export function explain(issue: v.BaseIssue<unknown>, title: string, locate: Locate, page = 'stories'): Problem {
  const path = (issue.path ?? []).map(({ key }) => key as string | number)
  const place = locate(path)
  if (issue.message.startsWith(UNKNOWN_FIELD)) {
    const known = issue.message.slice(UNKNOWN_FIELD.length).split(' ')
    const field = String(path.at(-1))
    const within = path.length > 1 ? ` in ${describePath(path.slice(0, -1))}` : ''
    const fix =
      didYouMean(field, known) ?? `The fields here are ${known.filter(name => name !== '$schema').join(', ')}.`
    return new Problem(`${title} has an unknown field "${field}"${within}.`, { place, fix })
  }
  const subject = path.length > 0 ? `${title}: ${describePath(path)}` : title
  const isShown = issue.input !== undefined && typeof issue.input !== 'object'
  const given = isShown ? `, not ${String(JSON.stringify(String(issue.input))).slice(0, SHOWN_CHARACTERS)}` : ''
  const shown = typeof issue.input === 'string' ? given : given.replaceAll('"', '')
  const choices = issue.type === 'picklist' ? (issue.expected?.match(/[\w-]+/g) ?? []) : []
  const fix = didYouMean(String(issue.input), choices) ?? `Every field is listed in modstage's docs/${page}.md.`
  return new Problem(`${subject} ${issue.message}${shown}.`, { place, fix })
}
