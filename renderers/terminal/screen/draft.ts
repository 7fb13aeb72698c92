import { clamp } from '../../../engine/protocol/clamp.ts'
import type { Decoration, Frame, Screen } from '../../../engine/protocol/frame.ts'
import { MENU_LABEL } from '../../../engine/protocol/room.ts'
import { resolveColor } from '../color.ts'
import type { Line, RunStyle } from '../line.ts'
import { graphemes } from '../text/cell-width.ts'
import { type Canvas, oneLine } from './canvas.ts'
import { drawnColumns, siteLines } from './draw-body.ts'

const FLAGS = ['bold', 'italic', 'underline', 'strikethrough'] as const

function styleOf(run: Decoration, { theme }: Frame): RunStyle {
  const [fg, bg] = [run.color, run.backgroundColor].map(color =>
    typeof color === 'string' ? resolveColor(color, theme) : undefined,
  )
  const flags = Object.fromEntries(FLAGS.filter(flag => run[flag]).map(flag => [flag, true]))
  return { ...(fg && { fg }), ...(bg && { bg }), ...flags, ...(run.dimColor && { dim: true }) }
}

/** The draft with the mods' paint on it, then its ghost, with the cursor on one of their cells. */
export function draftLine(frame: Frame, hasCursor: boolean): Line {
  const { text, cursor = text.length, ghost = '', decorations = [] } = frame.prompt
  const virtualAt = (from: number, to: number): Line =>
    decorations
      .filter(({ start }) => text !== '' && clamp(start, 0, text.length) >= from && clamp(start, 0, text.length) < to)
      .flatMap(run => (run.virtualText ? { text: oneLine(String(run.virtualText)), ...styleOf(run, frame) } : []))
  const cursorStyle: RunStyle = hasCursor ? { inverse: true } : {}
  let offset = 0
  const typed = graphemes(text).flatMap(character => {
    const [from, to] = [offset, (offset += character.length)]
    const styles = decorations.filter(({ start, end }) => start < to && end > from).map(run => styleOf(run, frame))
    const style: RunStyle = Object.assign({}, ...styles, from === cursor && cursorStyle)
    return [...virtualAt(from, to), { text: oneLine(character), ...style }]
  })
  // The cursor stands on the first character of a suggestion, and before an argument hint.
  const [under = ' ', ...rest] = graphemes(oneLine(text === '' ? ghost : ` ${ghost}`))
  const last = { text: under, ...(under !== ' ' && { dim: true as const }), ...(cursor === text.length && cursorStyle) }
  return [...typed, last, ...virtualAt(text.length, Infinity), { text: rest.join(''), dim: true }]
}

/** A label that a mod drew is marked, and followed by the command's name unless it spells that. */
export function drawMenu(canvas: Canvas, frame: Frame, { menu: area }: Screen): void {
  if (!area) return
  frame.prompt.menu?.forEach(({ label, description = '', isLit, site: id }, row) => {
    const style = isLit ? canvas.accent : canvas.grey
    const site = frame.sites.find(each => each.id === id && each.plugins.length > 0)
    const drawn = (site && siteLines(site, frame)[0]) ?? []
    const isNamed = drawn.some(({ text }) => text.includes(label.slice(1)))
    const columns = site ? drawnColumns(site, frame) + 1 : 0
    const name = isNamed ? '' : oneLine(label)
    const words = `${name.padEnd(MENU_LABEL.columns - columns)}  ${oneLine(description)}`
    canvas.write([{ text: ' '.repeat(area.columns) }], 0, area.top + row)
    canvas.fit([{ text: `  ${isLit ? '❯' : ' '}${site ? '*' : ' '}`, ...style }, ...drawn], area, row)
    const left = MENU_LABEL.left + columns
    canvas.fit([{ text: words, ...style }], { ...area, left, columns: area.columns - left }, row)
  })
}
