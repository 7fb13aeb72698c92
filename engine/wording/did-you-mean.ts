import { closest, distance } from 'fastest-levenshtein'

/** `Did you mean "x"?`, when one of the known names is close enough to be what was meant. */
export function didYouMean(typed: string, known: readonly string[]): string | undefined {
  const lower = known.map(name => name.toLowerCase())
  const nearest = lower.length > 0 ? closest(typed.toLowerCase(), lower) : undefined
  if (nearest === undefined || distance(typed.toLowerCase(), nearest) > Math.max(2, typed.length / 3)) return undefined
  return `Did you mean "${known[lower.indexOf(nearest)]}"?`
}
