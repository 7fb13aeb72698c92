/** How often each line that holds code ran, and each way of each branch. `block` tells the branches of a file apart. */
export type FileCoverage = {
  file: string
  lines: { line: number; hits: number }[]
  branches: { line: number; block: number; way: number; hits: number }[]
}

/** Lines that never ran, with those between them that hold no code; or one line with a branch that was never taken. */
export type Gap = { kind: 'lines' | 'branch'; first: number; last: number }

export function gapsOf({ lines, branches }: FileCoverage): Gap[] {
  const gaps: Gap[] = []
  for (const [index, { line, hits }] of lines.entries()) {
    if (hits > 0) continue
    const open = lines[index - 1]?.hits === 0 ? gaps.at(-1) : undefined
    if (open) open.last = line
    else gaps.push({ kind: 'lines', first: line, last: line })
  }
  for (const { line, hits } of branches) {
    if (hits === 0 && !gapAt(gaps, line)) gaps.push({ kind: 'branch', first: line, last: line })
  }
  return gaps.sort((a, b) => a.first - b.first)
}

export const gapAt = (gaps: Gap[], line: number): Gap | undefined =>
  gaps.find(({ first, last }) => first <= line && line <= last)

export const linesOfGap = ({ first, last }: Gap): string => (first === last ? `${first}` : `${first}-${last}`)
