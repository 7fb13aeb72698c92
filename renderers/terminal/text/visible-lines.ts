import type { Line, RunStyle } from '../line.ts'
import { graphemes } from './cell-width.ts'
import { glyphsLine } from './glyphs.ts'

/** A blank shows only its background and its lines. */
function blankStyle({ fg, bg, underline, strikethrough, inverse }: RunStyle): RunStyle {
  return { fg: underline || strikethrough || inverse ? fg : undefined, bg, underline, strikethrough, inverse }
}

function visibleLine(line: Line): Line {
  const runs = glyphsLine(
    line.flatMap(({ text, ...style }) => {
      if (style.overhang) return []
      const blank = blankStyle(style)
      return graphemes(text).map(cluster => ({ text: cluster, style: cluster === ' ' ? blank : style }))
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
