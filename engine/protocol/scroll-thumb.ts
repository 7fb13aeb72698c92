/** Where the thumb is on a bar's track, which is the window less an arrow at each end. */
export function scrollThumb(shownRows: number, contentRows: number, offset: number): { start: number; length: number } {
  const track = Math.max(shownRows - 2, 0)
  const length = Math.min(Math.max(Math.round((track * shownRows) / contentRows), 1), track)
  const free = track - length
  const lastOffset = Math.max(contentRows - shownRows, 1)
  const start = Math.round((free * offset) / lastOffset)
  // The thumb touches an end of the track only when the window is at that end.
  const isBetween = offset > 0 && offset < lastOffset && free > 1
  return { start: isBetween ? Math.min(Math.max(start, 1), free - 1) : start, length }
}
