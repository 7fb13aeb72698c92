import stringWidth from 'string-width'

export const PLAIN_ASCII = /^[\x20-\x7e]*$/
/** Code points that can share a grapheme cluster with a neighbour. Text without any needs no segmenter. */
const JOINER =
  /[\p{M}\p{Cf}\p{Emoji_Modifier}\p{Regional_Indicator}\u0d4e\u0e33\u0eb3\u1100-\u11ff\ua960-\ua97f\ud7b0-\ud7ff\uff9e\uff9f]/u
/** Common in panes. Knowing them spares most trees string-width's emoji pattern, which is slow to compile. */
const NARROW = /^[ -~\u00b0-\u02ff\u2010-\u2027\u2190-\u22ff\u23ce\u2500-\u25fc\u2713\u2715\u2717\u2800-\u28ff]*$/
/** V8's segmenter takes quadratic time, so it is fed this many code units at once. */
const CHUNK = 256
const MAX_REMEMBERED = 50_000

let segmenter: Intl.Segmenter | undefined
const widths = new Map<string, number>()

/** Whether each code unit is known to be a glyph of one cell. */
export const isNarrowText = (text: string): boolean => NARROW.test(text)

/** The text's grapheme clusters, in linear time. */
export function graphemes(text: string): string[] {
  if (!JOINER.test(text)) return Array.from(text)
  segmenter ??= new Intl.Segmenter('en')
  const clusters: string[] = []
  for (let start = 0, size = CHUNK; start < text.length;) {
    const end = start + size + ((text.codePointAt(start + size - 1) ?? 0) > 0xffff ? 1 : 0)
    const found = Array.from(segmenter.segment(text.slice(start, end)), ({ segment }) => segment)
    // The last cluster may go on in the next chunk.
    if (end < text.length) found.pop()
    size = found.length > 0 ? CHUNK : size * 2
    for (const cluster of found) {
      clusters.push(cluster)
      start += cluster.length
    }
  }
  return clusters
}

export const letterCount = (cluster: string): number => cluster.match(/[\p{L}\p{Mc}]/gu)?.length ?? 0

/** The cells that one grapheme cluster takes. 0 is a cluster that is not drawn. */
export function clusterWidth(cluster: string): number {
  if (cluster.length === 1 && ((cluster >= ' ' && cluster <= '~') || isNarrowText(cluster))) return 1
  let width = widths.get(cluster)
  if (width === undefined) {
    if (widths.size >= MAX_REMEMBERED) widths.clear()
    width = Math.min(Math.max(stringWidth(cluster), cluster.length > 1 ? letterCount(cluster) : 0), 2)
    widths.set(cluster, width)
  }
  return width
}

/** The cells that one row of text takes. */
export function cellWidth(text: string): number {
  if (isNarrowText(text)) return text.length
  return graphemes(text).reduce((sum, cluster) => sum + clusterWidth(cluster), 0)
}
