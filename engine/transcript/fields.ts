import { type Fields, isFields } from '../protocol/fields.ts'

/** A transcript's format is Claude Code's own and changes, so each field is narrowed as it is read. */

/** One line. Its objects may be missing or of another type, so they are read with `?.`. */
export type Line = Fields & {
  message?: Fields & { usage?: Fields }
  origin?: Fields
  toolUseResult?: Fields
  attachment?: Fields
  compactMetadata?: Fields
}

export const asString = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined)
export const asNumber = (value: unknown): number | undefined => (Number.isFinite(value) ? (value as number) : undefined)

/** A message's `content`, which is a string or a list of blocks. */
export const asBlocks = (content: unknown): Fields[] =>
  typeof content === 'string'
    ? [{ type: 'text', text: content }]
    : Array.isArray(content)
      ? content.filter(isFields)
      : []

export const textOf = (content: unknown, separator = '\n'): string =>
  asBlocks(content)
    .flatMap(block => (block.type === 'text' ? (asString(block.text) ?? []) : []))
    .join(separator)

/** What lies between `<name>` and `</name>`. */
export function tagged(text: string, name: string): string | undefined {
  const start = text.indexOf(`<${name}>`)
  const end = text.indexOf(`</${name}>`, start)
  return start < 0 || end < 0 ? undefined : text.slice(start + name.length + 2, end)
}
