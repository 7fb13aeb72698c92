import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { create, type Font, type Glyph } from 'fontkit'
import { rgbColor } from '../color.ts'
import { BASELINE, CELL_HEIGHT, CELL_WIDTH, FONT_SIZE, WIDE_FONT_SIZE } from '../vector/cell.ts'
import { isEmoji } from '../vector/emoji.ts'
import type { Letter } from '../vector/trace-lines.ts'

type Look = Pick<Letter, 'text' | 'cells' | 'bold' | 'italic'>
type ColorLayer = { glyph: Glyph; color: { red: number; green: number; blue: number; alpha: number } }

const FOLDER = join(dirname(createRequire(import.meta.url).resolve('modstage/package.json')), 'assets', 'fonts')
/** In the order of `--font-fallback` in fonts.css. */
const FALLBACKS = ['dejavu-mono', 'dejavu-sans', 'twemoji', 'micro-hei', 'unifont-ex']
const INVISIBLE = /[\ufe00-\ufe0f\u{e0100}-\u{e01ef}]/gu
const EMOJI_SIZE = 15
/** How far a glyph may reach past its cells before it is shrunk, in pixels. */
const OVERHANG = 1.5
const SLANT = 0.2
const EMBOLDEN = 0.5

const fonts = new Map<string, Font>()

function font(name: string): Font {
  let opened = fonts.get(name)
  if (!opened) fonts.set(name, (opened = create(readFileSync(join(FOLDER, `${name}.woff`))) as Font))
  return opened
}

const round = (value: number): number => Math.round(value * 100) / 100
const roundPath = (path: string): string => path.replace(/\d+\.\d+(e-\d+)?/g, digits => `${round(Number(digits))}`)

/** Font units run up from the baseline, and pixels down from the cell's top. */
const outline = (glyph: Glyph, scale: number, x: number, y: number, slant = 0): string =>
  roundPath(glyph.path.transform(scale, 0, slant * scale, -scale, x, y).toSVG())

function emojiMarkup(text: string, cells: number): string {
  const twemoji = font('twemoji')
  // The font's ligatures include U+FE0F, which fontkit drops from a string but keeps in a list of glyphs.
  const parts = Array.from(text, character => twemoji.glyphForCodePoint(character.codePointAt(0) ?? 0))
  // A sequence that the font lacks is drawn as its first emoji, which fits the cells.
  const [glyph] = twemoji.layout(parts as unknown as string).glyphs
  const size = Math.min(EMOJI_SIZE, cells * CELL_WIDTH + OVERHANG)
  const scale = size / twemoji.unitsPerEm
  const [x, y] = [(cells * CELL_WIDTH - size) / 2, (CELL_HEIGHT - size) / 2 + twemoji.ascent * scale]
  const layers = (glyph as { layers?: ColorLayer[] } | undefined)?.layers ?? []
  return layers
    .map(({ glyph: layer, color: { red, green, blue, alpha } }) => {
      const opacity = alpha < 255 ? ` opacity="${round(alpha / 255)}"` : ''
      return `<path fill="${rgbColor([red, green, blue])}"${opacity} d="${outline(layer, scale, x, y)}"/>`
    })
    .join('')
}

function textMarkup(face: Font, text: string, { cells, bold, italic }: Look): string {
  const isSingle = Array.from(text).length === 1
  const shaped = isSingle ? undefined : face.layout(text)
  const glyphs = shaped?.glyphs ?? [face.glyphForCodePoint(text.codePointAt(0) ?? 0)]
  const advance = shaped?.advanceWidth ?? glyphs[0]?.advanceWidth ?? 0
  const size = cells > 1 ? WIDE_FONT_SIZE : FONT_SIZE
  const scale = Math.min(size / face.unitsPerEm, (cells * CELL_WIDTH + OVERHANG) / advance)
  const baseline = cells > 1 ? BASELINE + 1 : BASELINE
  let x = (cells * CELL_WIDTH - advance * scale) / 2
  const paths = glyphs.map((glyph, index) => {
    const { xAdvance = 0, xOffset = 0, yOffset = 0 } = shaped?.positions[index] ?? {}
    const path = outline(glyph, scale, x + xOffset * scale, baseline - yOffset * scale, italic ? SLANT : 0)
    x += xAdvance * scale
    return glyph.id === 0 && index > 0 ? '' : path
  })
  return `<path${bold ? ` stroke="currentColor" stroke-width="${EMBOLDEN}"` : ''} d="${paths.join('')}"/>`
}

/** SVG markup for one grapheme cluster, from the top left of its first cell, in the fill that it inherits. */
export function glyphMarkup(look: Look): string {
  const text = look.text.replace(INVISIBLE, '')
  const codePoints = Array.from(text, character => character.codePointAt(0) ?? 0)
  const hasAll = (name: string): boolean => codePoints.every(point => font(name).hasGlyphForCodePoint(point))
  const hasBase = (name: string): boolean => font(name).hasGlyphForCodePoint(codePoints[0] ?? 0)
  if (isEmoji(look.text) && hasBase('twemoji')) return emojiMarkup(look.text, look.cells)

  const styled = `dejavu-mono${look.bold ? '-bold' : ''}${look.italic ? '-italic' : ''}`
  if (hasAll(styled)) return textMarkup(font(styled), text, { text, cells: look.cells })
  const name = FALLBACKS.find(hasAll) ?? FALLBACKS.find(hasBase) ?? 'dejavu-mono'
  return name === 'twemoji' ? emojiMarkup(text, look.cells) : textMarkup(font(name), text, look)
}
