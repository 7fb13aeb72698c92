import type { Span } from './named-secrets.ts'
import { HINT, isSecret, suspicionOf } from './secret-names.ts'

/** A line of plain names, as a CSV file or a database's table starts. */
const HEADER = /^(?=[^\n]{0,80}?([,;\t|]))[\w ",;\t|-]{3,400}\r?\n/gm
const RULE = /^[-+|: ]+\r?$/

/** The cells of a column that is named as a secret, down to the first line that has another number of cells. */
export function findTableSecrets(text: string): Span[] {
  const spans: Span[] = []
  if (!text.includes('\n') || !HINT.test(text)) return spans
  const headers = new RegExp(HEADER)
  for (let header = headers.exec(text); header; header = headers.exec(text)) {
    const [line, separator = ''] = header
    const names = line.split(separator).map(name => name.replaceAll('"', '').trim())
    if (!names.some(name => suspicionOf(name))) continue
    for (let start = headers.lastIndex; start < text.length; headers.lastIndex = start) {
      const end = text.indexOf('\n', start)
      const row = text.slice(start, end < 0 ? undefined : end)
      const cells = row.split(separator)
      if (cells.length !== names.length && !RULE.test(row)) break
      let at = start
      for (const [index, cell] of cells.entries()) {
        const [value, name = ''] = [cell.trim().replace(/^"(.*)"$/, '$1'), names[index]]
        const suspicion = suspicionOf(name)
        if (isSecret(name, value, suspicion === 'sure' ? 'likely' : suspicion))
          spans.push([at + cell.indexOf(value), at + cell.indexOf(value) + value.length])
        at += cell.length + 1
      }
      start += row.length + 1
    }
  }
  return spans
}
