export const median = values => values.toSorted((a, b) => a - b)[values.length >> 1]

/** A row of the table, whose target is that ours is at most this many times the peer's. */
export function row(name, ours, peer, unit, most, peakMb) {
  return { name, ours, peer, unit, ratio: ours / peer, target: `≤ ${most}`, isMet: ours / peer <= most, peakMb }
}
