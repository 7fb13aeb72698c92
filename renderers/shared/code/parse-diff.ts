export type DiffLine = { marker: ' ' | '+' | '-'; text: string; oldNumber: number; newNumber: number }
export type Hunk = DiffLine[]

const HUNK_HEADER = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/
const FILE_HEADER = /^(Index:|diff|---|\+\+\+)\s/

/** The hunks of a unified diff. Nothing when it has none, or when one has more or fewer lines than it says. */
export function parseDiff(source: string): Hunk[] | undefined {
  const rows = source.split('\n')
  const hunks: Hunk[] = []
  let isInFileHeader = true
  for (let at = 0; at < rows.length;) {
    const between = rows[at++] ?? ''
    const header = HUNK_HEADER.exec(between)
    if (!header) {
      isInFileHeader ||= FILE_HEADER.test(between)
      if (isInFileHeader || between === '' || between.startsWith('\\')) continue
      return undefined
    }
    isInFileHeader = false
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
