/** An object from outside, whose fields are narrowed as they are read. */
export type Fields = Record<string, unknown>

export const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

/** The fields of a value that may be anything. */
export const fieldsOf = (value: unknown): Fields => (isFields(value) ? value : {})
