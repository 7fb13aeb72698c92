import { structuredPatch } from 'diff'

export type DiffLine = { kind: 'same' | 'removed' | 'added' | 'gap'; text: string }

const KINDS: Record<string, DiffLine['kind']> = { ' ': 'same', '-': 'removed', '+': 'added' }

/** The changed lines with some context, each led by its ` `, `-` or `+`. */
export function textDiff(expected: string, actual: string): DiffLine[] {
  // Diffing is quadratic in the number of changes. Past the bound, all of it has changed as far as a reader cares.
  const hunks = structuredPatch('', '', expected, actual, '', '', { context: 3, maxEditLength: 2000 })?.hunks
  const whole = (text: string, mark: string): string[] =>
    text
      .trimEnd()
      .split('\n')
      .map(line => mark + line)
  return (hunks?.map(hunk => hunk.lines) ?? [[...whole(expected, '-'), ...whole(actual, '+')]]).flatMap(
    (lines, index) => [
      ...(index > 0 ? [{ kind: 'gap', text: '⋯' } as const] : []),
      ...lines.map(text => ({ kind: KINDS[text.charAt(0)] ?? 'same', text })),
    ],
  )
}
