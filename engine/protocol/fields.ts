/** An object from outside, whose fields are narrowed as they are read. */
export type Fields = Record<string, unknown>

export const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

/** The fields of a value that may be anything. */
export const fieldsOf = (value: unknown): Fields => (isFields(value) ? value : {})

/** The list or object that a text is the JSON of, if it is that. */
export function parsedJson(text: string): object | undefined {
  try {
    return /^\s*[[{]/.test(text) ? (JSON.parse(text) as object) : undefined
  } catch {
    return undefined
  }
}
