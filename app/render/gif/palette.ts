/** A GIF frame has 256 colours, and one of them stands for "as before". */
const MOST_COLORS = 255
/** A colour that fills this many pixels is a flat one, such as a background, a text's ink or a band of a gradient. */
const FLAT = { pixels: 24, exact: 32, most: 170, tolerance: 2 }
/** Shades of a glyph's edge that are this close cannot be told apart, and fewer shades pack much smaller. */
const LEAST_TOLERANCE = 20

function distance(one: number, other: number): number {
  const [red, green, blue] = [
    (one & 255) - (other & 255),
    ((one >> 8) & 255) - ((other >> 8) & 255),
    ((one >> 16) & 255) - ((other >> 16) & 255),
  ]
  return (3 * red * red + 4 * green * green + 2 * blue * blue) / 3
}

/** Adds each colour that is not near one already kept. What counts as near grows until they are few enough. */
function spread(kept: number[], candidates: number[], tolerance: number, most: number): number[] {
  const colors = [...kept]
  for (const color of candidates) {
    if (colors.every(other => distance(other, color) > tolerance ** 2)) colors.push(color)
    if (colors.length > most) return spread(kept, candidates, tolerance * 1.25, most)
  }
  return colors
}

/**
 * The colours for a frame, and the index of the nearest one to each that it has. Nothing is dithered. A general quantiser
 * averages neighbours, which tints backgrounds and makes them flicker between frames: here each flat colour is kept.
 */
export function choosePalette(counts: Map<number, number>): { colors: number[]; indexOf: Map<number, number> } {
  const ranked = [...counts].sort(([one, many], [other, more]) => more - many || one - other).map(([color]) => color)
  // Where a pointer has passed over soft shades, near ones would leave its trail.
  if (ranked.length <= MOST_COLORS) return { colors: ranked, indexOf: new Map(ranked.map((color, at) => [color, at])) }
  const flat = ranked.filter(color => (counts.get(color) ?? 0) >= FLAT.pixels)
  const areas = spread(flat.slice(0, FLAT.exact), flat, FLAT.tolerance, FLAT.most)
  const colors = spread(areas, ranked, LEAST_TOLERANCE, MOST_COLORS)
  const nearest = (color: number): number => {
    let [best, least] = [0, Infinity]
    colors.forEach((kept, index) => {
      const gap = distance(kept, color)
      if (gap < least) [best, least] = [index, gap]
    })
    return best
  }
  return { colors, indexOf: new Map(ranked.map(color => [color, nearest(color)])) }
}
