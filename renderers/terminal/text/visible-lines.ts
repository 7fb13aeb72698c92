import type { Line, RunStyle } from '../line.ts'

import { glyphsLine } from './glyphs.ts'

/** A space that carries a combining mark is no blank. */
const BLANKS_OR_NOT = / +(?!\p{M})|(?:[^ ]| \p{M})+/gu
const ONLY_BLANKS = /^ +$/

/** A blank shows only its background and its lines. */
function blankStyle({ fg, bg, underline, strikethrough, inverse }: RunStyle): RunStyle {
  return { fg: underline || strikethrough || inverse ? fg : undefined, bg, underline, strikethrough, inverse }
}

function visibleLine(line: Line): Line {
  const runs = glyphsLine(
    line.flatMap(({ text, ...style }) => {
      if (style.overhang) return []
      const blank = blankStyle(style)
      return (text.match(BLANKS_OR_NOT) ?? []).map(part => ({
        text: part,
        style: ONLY_BLANKS.test(part) ? blank : style,
      }))
    }),
  )
  const last = runs.at(-1)
  if (last && Object.keys(last).length === 1) {
    let end = last.text.length
    while (last.text[end - 1] === ' ') end--
    last.text = last.text.slice(0, end)
    if (end === 0) runs.pop()
  }
  return runs
}

/** Lines as recordings and `--format cells` hold them: only what can be seen, with no trailing blanks or blank rows. */
export function visibleLines(lines: readonly Line[]): Line[] {
  const visible = lines.map(visibleLine)
  while (visible.at(-1)?.length === 0) visible.pop()
  return visible
}
