import { create, type Font, type Glyph } from 'fontkit'
import fontverter from 'fontverter'
import subsetFont from 'subset-font'

/** What a browser applies unasked, and the tabular figures of a Text. Each other feature would keep more glyphs. */
const FEATURES = 'ccmp locl rvrn liga rlig calt kern mark mkmk isol init medi fina tnum'.split(' ')

/** A browser refuses a font with no glyph left, and each of ours has one of these. */
const IN_ANY_FONT = 'a一😀'

/** The parts of a font that fontkit reads and its types leave out. */
type Tables = { directory: { tables: { glyf: { offset: number } } }; loca: { offsets: number[] } }
type ColorGlyph = Glyph & { layers?: { glyph: Glyph }[] }

/** A font with only the glyphs that draw these pieces of text, as WOFF. WOFF2 is a little smaller, and takes seconds more. */
export const cutFont = (bytes: Buffer, pieces: string[]): Promise<Buffer> =>
  // HarfBuzz refuses the BASE table of UnifontEX.
  subsetFont(bytes, pieces.join('') + IN_ANY_FONT, {
    targetFormat: 'woff',
    noHinting: true,
    keepFeatures: FEATURES,
    dropTables: ['BASE'],
  })

/** The same for a colour font, whose layers that build of HarfBuzz would drop. The other outlines are blanked in place. */
export async function cutColorFont(bytes: Buffer, pieces: string[]): Promise<Buffer> {
  const sfnt = await fontverter.convert(bytes, 'sfnt')
  const font = create(sfnt) as Font & Tables
  const glyphs = pieces.flatMap(piece => {
    const parts = Array.from(piece, character => font.glyphForCodePoint(character.codePointAt(0) ?? 0))
    // The font's ligatures include U+FE0F, which fontkit drops from a string but keeps in a list of glyphs.
    return [...parts, ...font.layout(parts as unknown as string).glyphs, ...font.layout(piece).glyphs] as ColorGlyph[]
  })
  const kept = new Set(glyphs.flatMap(({ id, layers = [] }) => [id, ...(layers ?? []).map(({ glyph }) => glyph.id)]))
  const outlines = sfnt.subarray(font.directory.tables.glyf.offset)
  const { offsets } = font.loca
  for (let id = 0; id < font.numGlyphs; id++) if (!kept.has(id)) outlines.fill(0, offsets[id], offsets[id + 1])
  // The WOFF packer would hold the outlines against their old checksum.
  return fontverter.convert(sfnt, 'woff2')
}
