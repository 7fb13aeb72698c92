import { PNG } from 'pngjs'
import { describe, expect, test } from 'vitest'
import { pictureUrl } from '../../../renderers/shared/picture-url.ts'
import { linesToPng } from '../../../renderers/terminal/output/png.ts'
import { linesToSvg } from '../../../renderers/terminal/output/svg.ts'

const [WHITE, BLACK] = ['#ffffff', '#000000']

/** Draws white on black at one pixel for each of the SVG's, where a cell is 8 by 16. */
function draw(rows, options) {
  const lines = rows.map(row => (typeof row === 'string' ? [{ text: row, fg: WHITE }] : row))
  const { width, height, data } = PNG.sync.read(
    linesToPng(lines, { theme: 'dark', background: BLACK, scale: 1, ...options }),
  )
  const at = (x, y) => `#${data.subarray(4 * (y * width + x), 4 * (y * width + x) + 3).toString('hex')}`
  const colors = (left = 0, right = width, top = 0, bottom = height) => {
    const found = new Set()
    for (let y = top; y < bottom; y++) for (let x = left; x < right; x++) found.add(at(x, y))
    return [...found].sort()
  }
  return { width, height, data, at, colors }
}

describe('geometry', () => {
  test.each([1, 1.3, 2])('blocks and backgrounds leave no seam at scale %d', scale => {
    const halves = [{ text: '▀▀▀▀▀▀▀▀▀▀', fg: WHITE, bg: WHITE }]
    expect(draw(['██████████', halves, [{ text: '          ', bg: WHITE }]], { scale }).colors()).toEqual([WHITE])
  })

  test('a box is one unbroken line', () => {
    const { colors } = draw(['┌──┐', '│  │', '└──┘'])
    expect([colors(4, 29, 8, 9), colors(4, 29, 40, 41), colors(4, 5, 8, 41), colors(28, 29, 8, 41)].flat()).toEqual(
      Array(4).fill(WHITE),
    )
    expect(colors(5, 28, 9, 40)).toEqual([BLACK])
  })

  test('the channels of a double cross stay open', () => {
    const { colors } = draw(['╬'])
    expect([colors(4, 5), colors(0, 8, 8, 9)]).toEqual([[BLACK], [BLACK]])
    expect(colors(3, 4, 0, 8)).toEqual([WHITE])
  })

  test('each braille dot has its place', () => {
    const { at } = draw(['⠁⢀'])
    expect([at(2, 2), at(14, 14), at(6, 2), at(10, 14)].map(color => color !== BLACK)).toEqual([
      true,
      true,
      false,
      false,
    ])
  })
})

describe('glyphs', () => {
  const missing = draw(['\u{10fffd} ']).data

  test.each(['a', 'Ж', '한', '漢', 'あ', '⧉', 'ไ', 'e\u0301'])('%s has an outline, inside its own cells', text => {
    const picture = draw([text], { columns: 2 })
    expect(picture.colors().length).toBeGreaterThan(1)
    expect(picture.data.equals(missing)).toBe(false)
    expect(draw([text], { columns: 4 }).colors(17)).toEqual([BLACK])
  })

  test.each(['🚀', '❤️', '👨‍👩‍👧', '🇯🇵', '1️⃣', '🏳️‍🌈'])('%s is in colour', text => {
    const isGrey = color => color.slice(1, 3) === color.slice(3, 5) && color.slice(3, 5) === color.slice(5)
    expect(
      draw([text])
        .colors()
        .filter(color => !isGrey(color)).length,
    ).toBeGreaterThan(5)
  })

  test('each style changes the picture', () => {
    const styles = [
      {},
      ...['bold', 'dim', 'italic', 'underline', 'strikethrough', 'inverse'].map(name => ({ [name]: true })),
    ]
    for (const text of ['a', '漢']) {
      expect(new Set(styles.map(style => draw([[{ text, ...style }]]).data.toString('hex'))).size).toBe(styles.length)
    }
  })

  test("an SVG needs no font, holds none of a mod's markup, and does not depend on what was drawn before", () => {
    const lines = [[{ text: '<script>한🚀' }]]
    const first = linesToSvg(lines, { theme: 'light' })
    linesToSvg([[{ text: '🚀 other text' }]], { theme: 'dark' })
    expect(linesToSvg(lines, { theme: 'light' })).toBe(first)
    expect(first).not.toMatch(/<text|font|script/)
  })
})

describe('an Image', () => {
  const red = { rgba: Buffer.from('ff0000ff'.repeat(200 * 100), 'hex').toString('base64'), width: 200, height: 100 }
  const pngClaiming = side => {
    const bytes = PNG.sync.write(new PNG({ width: 1, height: 1 }))
    bytes.writeUInt32BE(side, 16)
    bytes.writeUInt32BE(side, 20)
    return { png: bytes.toString('base64') }
  }
  const rect = { left: 0, top: 0, columns: 4, rows: 2 }

  test('fills its cells, less what is clipped', () => {
    const pictures = [{ source: red, rect, visible: { ...rect, top: 1, rows: 1 } }]
    const { colors } = draw([], { columns: 4, rows: 2, pictures })
    expect([colors(0, 32, 0, 16), colors(0, 32, 16, 32)]).toEqual([[BLACK], ['#ff0000']])
  })

  test('raw pixels become a PNG that a strict reader accepts', () => {
    const { data } = PNG.sync.read(Buffer.from(pictureUrl(red).split(',')[1], 'base64'))
    expect(data.toString('base64')).toBe(red.rgba)
  })

  test.each([
    ['a PNG that claims 60,000 pixels a side', pngClaiming(60_000)],
    ['broken base64', { png: '"><script>' }],
    ['too few pixels', { ...red, height: 101 }],
    ['a file', { file: '/etc/hosts', format: 'png' }],
  ])('%s is never decoded', (_, source) => expect(pictureUrl(source)).toBeUndefined())

  test('a PNG that is cut short leaves its cells blank', () => {
    const pictures = [{ source: pngClaiming(4096), rect, visible: rect }]
    expect(draw([], { columns: 4, rows: 2, pictures }).colors()).toEqual([BLACK])
  })
})

test('a PNG too large to hold is refused before it is drawn', () => {
  expect(() => linesToPng([], { theme: 'dark', columns: 2000, rows: 2000 })).toThrow(/too large/)
})
