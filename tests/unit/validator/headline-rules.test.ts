import { describe, expect, test } from 'vitest'
import { measureLimitUse } from '../../../engine/catalog/limit-use.ts'
import { LIMITS } from '../../../engine/protocol/limits.ts'
import { drawAnswer } from '../../support/draw-answer.ts'

const HEADER = Buffer.from('iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJ', 'base64')
function png(length = 33, change = _bytes => {}) {
  const bytes = Buffer.concat([HEADER], length)
  change(bytes)
  return bytes.toString('base64')
}
const image = (source, surface) =>
  drawAnswer(({ Image }) => Image({ source, columns: 1, rows: 1, alt: 'a' }), { surface })

describe('Image source.generation', () => {
  const at = generation => image({ file: '/a.png', format: 'png', generation })
  test.each([0, 2 ** 53 - 1, undefined])('takes %s', generation => expect(at(generation).outcome).toBe('drawn'))
  test.each([-1, 0.5, 2 ** 53, NaN, '1', null])('refuses %s', generation => {
    expect(at(generation).reason).toBe('Image source.generation must be a whole number when given')
  })
})

describe('Image source.png', () => {
  const NOT_PNG = 'Image source.png does not start as a PNG file does'
  test('needs its signature and a whole IHDR chunk', () => {
    expect(image({ png: png(33) }).outcome).toBe('drawn')
    for (const length of [7, 8, 32]) expect(image({ png: png(length) }).reason).toContain(NOT_PNG)
    for (const at of [0, 7, 12, 15]) expect(image({ png: png(33, bytes => (bytes[at] = 0)) }).reason).toContain(NOT_PNG)
    for (const at of [11, 24, 32]) expect(image({ png: png(33, bytes => (bytes[at] = 99)) }).outcome).toBe('drawn')
  })
  test('has a size limit on the terminal alone', () => {
    const wide = width => ({ png: png(33, bytes => bytes.writeUInt32BE(width, 16)) })
    expect([0, 1, 4096, 4097, 60_000].map(width => image(wide(width)).outcome)).toEqual([
      'refused',
      'drawn',
      'drawn',
      'refused',
      'refused',
    ])
    expect(image(wide(4097), 'desktop').outcome).toBe('drawn')
  })
  test('holds up to 2 MiB', () => {
    expect(measureLimitUse(image({ png: png(LIMITS.imageBytes) }).tree).imageBytes).toBe(2_097_152)
    expect(image({ png: png(LIMITS.imageBytes + 1) }).reason).toContain('2097152')
  })
})

describe('Svg source', () => {
  const svg = (source, surface = 'desktop') => drawAnswer(({ Svg }) => Svg({ source, alt: 'a' }), { surface })
  test('holds 131072 UTF-16 units', () => {
    expect(measureLimitUse(svg('😀'.repeat(65_536)).tree).svgSource).toBe(131_072)
    expect(svg(`${'😀'.repeat(65_536)}x`).reason).toBe('Svg source longer than 131072 characters')
  })
  test('is not looked at on the terminal', () => expect(svg('x'.repeat(131_073), 'terminal').outcome).toBe('drawn'))
})

describe('text', () => {
  const lines = (...strings) => drawAnswer(({ Text }) => Text({ children: strings }))
  test('is whole up to 100000 characters', () => {
    const { tree, cut } = lines('x'.repeat(99_999), 'y')
    expect(cut).toBeUndefined()
    expect(measureLimitUse(tree)).toMatchObject({ nodes: 3, depth: 1, text: 100_000 })
  })
  test('is cut past that, with a note and a log line', () => {
    const { tree, cut } = lines('x'.repeat(99_999), 'yz', 'later')
    expect(tree.children.slice(1)).toEqual(['y\n… 1 more characters, not drawn', ''])
    expect(cut).toBe('100006 characters of text are drawn up to the first 100000')
  })
})
