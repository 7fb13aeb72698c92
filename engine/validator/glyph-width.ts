const NO_WIDTH = /[\p{Cc}\p{Cs}\p{Mn}\p{Me}\p{Cf}]/u
const WIDE =
  /[\p{Emoji_Presentation}\u1100-\u115f\u2329\u232a\u261d\u2630-\u2637\u268a-\u268f\u26f9\u270c\u270d\u2e80-\u2e99\u2e9b-\u2ef3\u2f00-\u2fd5\u2ff0-\u303e\u3041-\u3096\u309b-\u30ff\u3105-\u312f\u3131-\u318e\u3190-\u31e5\u31ef-\u321e\u3220-\ua48c\ua490-\ua4c6\ua960-\ua97c\uac00-\ud7a3\uf900-\ufaff\ufe10-\ufe19\ufe30-\ufe52\ufe54-\ufe66\ufe68-\ufe6b\uff01-\uff60\uffe0-\uffe6\u{20000}-\u{3fffd}]/u

/**
 * Other characters that a Raster refuses, found by offering Claude Code each one: Indic vowel signs, Hangul jamo, very
 * long dashes and unassigned marks.
 */
const NOT_ONE_CELL: readonly (readonly [first: number, last: number])[] = `
  93b 93e-940 949-94c 980 982 9ba-9bb 9be-9c0 9c5-9cc 9d1-9d7 a00 a3a-a3b a3e-a40 a43-a46 a49-a4a a52-a57 a62-a63 a80
  aba-abb abe-ac0 ac6 ac9-acc ad1-ad7 b00 b02 b3a-b3b b3e b40 b45-b4c b51-b54 b57 b80-b81 bba-bbc bbe-bbf bc1-bcc
  bd1-bd7 be2-be3 c01-c02 c3a-c3b c41-c45 c49 c51-c54 c57 c80 c82 cba-cbb cbe cc0-cc5 cc7-ccb cd1-cd7 d02 d3a d3e-d40
  d45-d4c 1160-11ff 17a4 17d8 1acf-1aff 2065 20f1-20ff 2e3a-2e3b d7b0-d7ff`
  .trim()
  .split(/\s+/)
  .map(range => range.split('-').map(digits => parseInt(digits, 16)))
  .map(([first = 0, last = first]) => [first, last])

/** Format characters that it takes all the same. */
const ONE_CELL = /[\u0890\u0891\ufff9-\ufffb]/

export function fillsOneCell(codePoint: number): boolean {
  if (codePoint >= 0x20 && codePoint < 0x7f) return true
  if (codePoint > 0xffff) return false
  const character = String.fromCharCode(codePoint)
  if (NO_WIDTH.test(character) || WIDE.test(character)) return ONE_CELL.test(character)
  return !NOT_ONE_CELL.some(([first, last]) => codePoint >= first && codePoint <= last)
}

const EMOJI_SEQUENCE = /\p{RI}{2}|\p{Emoji}(?:\p{EMod}|\ufe0f\u20e3?)?(?:\u200d\p{Emoji}(?:\p{EMod}|\ufe0f)?)*/gu

/** Near enough for counting rows, in linear time. */
export function estimateWidth(text: string): number {
  let width = 0
  for (const character of text.replace(EMOJI_SEQUENCE, emoji =>
    emoji.length > 2 || emoji.includes('\ufe0f') ? '..' : emoji,
  )) {
    width += NO_WIDTH.test(character) ? 0 : WIDE.test(character) ? 2 : 1
  }
  return width
}
