/** The frames on the edges of the widths that break. An edge is absent when the range ends before it. */
export type Span<Seen> = { narrowest: Seen; lower?: Seen; upper?: Seen }

/**
 * Looks at each width of a range, and then between them for the exact edges of each cause that `isWanted`. `look` gives
 * what it saw, by cause. With several runs of broken widths, it is the first run's edges.
 */
export async function findEdges<Seen>(
  widths: number[],
  look: (width: number) => Promise<Map<string, Seen>>,
  isWanted: (cause: string) => boolean,
): Promise<Map<string, Span<Seen>>> {
  const looks = new Map<number, Map<string, Seen>>()
  const seenAt = async (width: number, cause: string): Promise<Seen | undefined> => {
    if (!looks.has(width)) looks.set(width, await look(width))
    return looks.get(width)?.get(cause)
  }
  async function edge(cause: string, broken: number, sound: number): Promise<Seen | undefined> {
    if (Math.abs(broken - sound) === 1) return seenAt(broken, cause)
    const middle = Math.floor((broken + sound) / 2)
    return (await seenAt(middle, cause)) ? edge(cause, middle, sound) : edge(cause, broken, middle)
  }

  for (const width of widths) looks.set(width, await look(width))
  const spans = new Map<string, Span<Seen>>()
  // Looking between widths may bring up new causes, which this loop then meets as well.
  for (const [, seen] of looks) {
    for (const cause of seen.keys()) {
      if (spans.has(cause)) continue
      const tried = [...looks.keys()].sort((a, b) => a - b)
      const isBroken = (width: number): boolean => looks.get(width)?.has(cause) ?? false
      const first = tried.find(isBroken) as number
      const [below, above] = [
        tried.findLast(width => width < first),
        tried.find(width => width > first && !isBroken(width)),
      ]
      const span: Span<Seen> = { narrowest: (await seenAt(first, cause)) as Seen }
      spans.set(cause, span)
      if (!isWanted(cause)) continue
      if (below !== undefined) span.lower = await edge(cause, first, below)
      if (above !== undefined) span.upper = await edge(cause, tried.findLast(width => width < above) as number, above)
    }
  }
  return spans
}
