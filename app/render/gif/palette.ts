/** A GIF frame has 256 colours, and one of them stands for "as before". */
const MOST_COLORS = 255
/** A colour that fills this many pixels is a flat one, such as a background or a text's ink. */
const FLAT = { pixels: 48, most: 96 }
/** Shades of a glyph's edge that are this close cannot be told apart, and fewer shades pack much smaller. */
const LEAST_TOLERANCE = 20
/** With more flat colours than `from`, a frame has a gradient, which shows bands at much smaller steps. */
const GRADIENT = { from: 400, flat: 16, tolerance: 4 }

function distance(one: number, other: number): number {
  const [red, green, blue] = [
    (one & 255) - (other & 255),
    ((one >> 8) & 255) - ((other >> 8) & 255),
    ((one >> 16) & 255) - ((other >> 16) & 255),
  ]
  return (3 * red * red + 4 * green * green + 2 * blue * blue) / 3
}

/**
 * The colours for a frame, and the index of the nearest one to each that it has. Nothing is dithered. A general quantiser
 * averages neighbours, which tints backgrounds and makes them flicker between frames: here each flat colour is kept.
 */
export function choosePalette(counts: Map<number, number>): { colors: number[]; indexOf: Map<number, number> } {
  const ranked = [...counts].sort(([one, many], [other, more]) => more - many || one - other).map(([color]) => color)
  const wide = ranked.filter(color => (counts.get(color) ?? 0) >= FLAT.pixels)
  const hasGradient = wide.length > GRADIENT.from
  const flat = wide.slice(0, hasGradient ? GRADIENT.flat : FLAT.most)
  const spread = (tolerance: number): number[] => {
    const colors = [...flat]
    for (const color of ranked) {
      if (colors.every(kept => distance(kept, color) > tolerance ** 2)) colors.push(color)
      if (colors.length > MOST_COLORS) return spread(tolerance * 1.4)
    }
    return colors
  }
  const colors = spread(hasGradient ? GRADIENT.tolerance : LEAST_TOLERANCE)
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
