import type { Tokens } from '../../shared/parse-markdown.ts'

const NUMERALS = Object.entries({
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
})
const HIGHEST_NUMERAL = 3999

const letters = (number: number): string =>
  number === 0 ? '' : letters(Math.floor((number - 1) / 26)) + String.fromCharCode(97 + ((number - 1) % 26))

function roman(number: number): string {
  const [numeral, value] = NUMERALS.find(([, worth]) => worth <= number) ?? ['', 0]
  return value === 0 ? '' : numeral + roman(number - value)
}

/** An item's marker and the space after it. Ordered lists count in digits, then letters, then numerals as they nest. */
export function listMarker({ ordered, start, items }: Tokens.List, index: number, depth: number): string {
  if (!ordered) return '- '
  const first = start === '' ? 1 : start
  const number = first + index
  if (depth === 1 && first >= 1) return `${letters(number)}. `
  if (depth === 2 && first >= 1 && first + items.length - 1 <= HIGHEST_NUMERAL) return `${roman(number)}. `
  return `${number}. `
}
