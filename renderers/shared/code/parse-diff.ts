export type DiffLine = { marker: ' ' | '+' | '-'; text: string; oldNumber: number; newNumber: number }
export type Hunk = DiffLine[]

const HEADER = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/

/** The hunks of a unified diff, or nothing when it has none or one of them is cut short. */
export function parseDiff(source: string): Hunk[] | undefined {
  const rows = source.split('\n')
  const hunks: Hunk[] = []
  for (let at = 0; at < rows.length;) {
    const header = HEADER.exec(rows[at++] ?? '')
    if (!header) continue
    let oldNumber = Number(header[1])
    let newNumber = Number(header[3])
    const oldEnd = oldNumber + Number(header[2] ?? 1)
    const newEnd = newNumber + Number(header[4] ?? 1)
    const hunk: Hunk = []
    while (oldNumber < oldEnd || newNumber < newEnd) {
      const row = rows[at++]
      const marker = row === '' && at < rows.length ? ' ' : row?.[0]
      if (marker === '\\') continue
      if (marker !== ' ' && marker !== '+' && marker !== '-') return undefined
      hunk.push({ marker, text: row?.slice(1) ?? '', oldNumber, newNumber })
      if (marker !== '+') oldNumber++
      if (marker !== '-') newNumber++
    }
    if (oldNumber > oldEnd || newNumber > newEnd) return undefined
    hunks.push(hunk)
  }
  return hunks.length > 0 ? hunks : undefined
}
