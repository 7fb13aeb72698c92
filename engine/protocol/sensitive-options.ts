import { isFields } from './fields.ts'

type Options = Record<string, unknown>

const SENSITIVE_MARK = '[SENSITIVE]'
/** A shorter value is part of too much other text to be replaced in it. */
const LEAST_HIDDEN_CHARACTERS = 4

/** Whether the manifest's `userConfig` says that this option's value is a secret. */
export function isSensitive(userConfig: unknown, name: string): boolean {
  const field = isFields(userConfig) ? userConfig[name] : undefined
  return isFields(field) && field.sensitive === true
}

/** The options that may be put in a URL or a file. */
export const withoutSensitive = (userConfig: unknown, options: Options = {}): Options =>
  Object.fromEntries(Object.entries(options).filter(([name]) => !isSensitive(userConfig, name)))

/** Each sensitive value, as it is and as a mod would write it into a URL or JSON. The longest comes first. */
export function sensitiveValues(userConfig: unknown, options: Options = {}): string[] {
  const values = Object.entries(options)
    .flatMap(([name, value]) => (isSensitive(userConfig, name) ? [value].flat() : []))
    .flatMap(value => (typeof value === 'string' || typeof value === 'number' ? String(value) : []))
    .filter(value => value.length >= LEAST_HIDDEN_CHARACTERS)
    .flatMap(value => [value, JSON.stringify(value).slice(1, -1), ...urlForms(value)])
  return [...new Set(values)].sort((a, b) => b.length - a.length)
}

function urlForms(value: string): string[] {
  const inQuery = new URLSearchParams({ '': value }).toString().slice(1)
  return [inQuery, encodeURIComponent(new URLSearchParams(`=${inQuery}`).get('') ?? '')]
}

/** A copy of plain data with each of these values marked out of its strings. With no values, the data itself. */
export function hideValues<Data>(data: Data, values: string[]): Data {
  if (values.length === 0) return data
  const inText = (text: string): string => values.reduce((rest, value) => rest.replaceAll(value, SENSITIVE_MARK), text)
  const hide = (part: unknown): unknown => {
    if (typeof part === 'string') return inText(part)
    if (Array.isArray(part)) return part.map(hide)
    if (!isFields(part)) return part
    return Object.fromEntries(Object.entries(part).map(([key, inner]) => [inText(key), hide(inner)]))
  }
  return hide(data) as Data
}
