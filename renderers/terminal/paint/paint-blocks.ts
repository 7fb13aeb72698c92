import type { Rect } from '../../../engine/protocol/geometry.ts'
import type { NodePath } from '../../../engine/protocol/node-path.ts'
import { scrollThumb } from '../../../engine/protocol/scroll-thumb.ts'
import type { ImageSource } from '../../../engine/protocol/tree.ts'
import { resolveColor } from '../color.ts'
import { type Attention, isUnderPointer, litBoxProps } from '../layout/attention.ts'
import type { Block, Content, GlyphRow, Pen, Rows, Setting } from '../layout/block.ts'
import { Y } from '../layout/flex-style.ts'

import type { Layout } from '../layout/lay-out-tree.ts'
import { insideBorder, intersect, isClipping, rectOf, textColumns } from '../layout/rects.ts'
import type { Line, RunStyle } from '../line.ts'
import { themeColor } from '../theme.ts'
import { paintBorder } from './border.ts'
import { Grid } from './grid.ts'
import { counterText } from './scroll-marks.ts'

/** An Image on a terminal with graphics: all of its cells, and those that show, from the window's top left. */
export type Picture = { path: NodePath; source: ImageSource; rect: Rect; visible: Rect }

/** `screenRow` is the row of the screen that the window starts on. */
export type Scroll = { offset: number; isBarHovered: boolean; screenRow: number }

/** What a block takes from those around it. */
type Surround = { clip: Rect; bg?: string }

/** A block with no height still paints what overflows it, unless its next sibling (for the last, the one before) shares its row. */
const isSqueezedOut = (block: Block, before?: Block, after?: Block): boolean =>
  block.size[Y] === 0 && (after ?? before)?.position[Y] === block.position[Y]

/** Paints the rows of a layout that its window shows, and visits nothing that lies outside them. */
class Painter {
  readonly grid: Grid
  readonly pictures: Picture[] = []
  readonly #setting: Setting
  readonly #attention: Attention
  readonly #scroll: Scroll & { shownRows: number; contentRows: number; bar?: Rect }

  constructor({ metrics: { scrollBox } }: Layout, setting: Setting, attention: Attention, scroll: Scroll) {
    this.grid = new Grid(setting.columns, setting.rows)
    this.#setting = setting
    this.#attention = attention
    const shownRows = scrollBox?.window.rows ?? 0
    const contentRows = scrollBox?.contentRows ?? 0
    const offset = Math.max(Math.min(scroll.offset, contentRows - shownRows), 0)
    this.#scroll = { ...scroll, offset, shownRows, contentRows, bar: scrollBox?.bar }
  }

  paint(block: Block, parent: Pick<Rect, 'left' | 'top'>, surround: Surround): void {
    const { content } = block
    const { clip } = surround
    const laidOutTop = parent.top + block.position[Y] - (content.kind === 'scrolled' ? this.#scroll.offset : 0)
    // An absolute Box never starts above the screen, even when it is scrolled there.
    const top = block.style.isAbsolute ? Math.max(laidOutTop, -this.#scroll.screenRow) : laidOutTop

    if (top + block.reachBottom <= clip.top || top + block.reachTop >= clip.top + clip.rows) return
    const rect = { ...rectOf(block, parent), top }

    switch (content.kind) {
      case 'box':
        return this.#paintBox(block, content, rect, surround)
      case 'text':
        return this.#paintRows(content.rows(textColumns(rect, this.#setting.columns), rect.rows), rect, surround)
      case 'picture':
        return this.#addPicture(block.path ?? '', content.source, rect, clip)
      case 'counter':
        return this.#paintCounter(rect, surround)
      case 'card': {
        const bar = content.bar(this.#attention)
        if (bar) this.#paintColumn(rect, surround, () => bar)
        return this.#paintChildren(block, rect, surround)
      }
      case 'window':
        this.#paintChildren(block, rect, surround)
        return this.#paintScrollBar(content.path, surround)
      case 'group':
      case 'scrolled':
        return this.#paintChildren(block, rect, surround)
    }
  }

  #paintChildren(block: Block, rect: Rect, { clip, bg }: Surround): void {
    const surround = { clip: isClipping(block) ? intersect(insideBorder(rect, block), clip) : clip, bg }
    block.children.forEach((child, index, siblings) => {
      if (!isSqueezedOut(child, siblings[index - 1], siblings[index + 1])) this.paint(child, rect, surround)
    })
  }

  #paintBox(block: Block, { node, path }: Content & { kind: 'box' }, rect: Rect, surround: Surround): void {
    const { theme } = this.#setting
    const props = litBoxProps(node, path, this.#attention)
    const fill = resolveColor(props.backgroundColor, theme)
    if (fill) this.grid.fill(intersect(insideBorder(rect, block), surround.clip), fill)
    this.#paintChildren(block, rect, { clip: surround.clip, bg: fill ?? surround.bg })

    if (props.borderStyle === undefined) return
    const style = {
      fg: resolveColor(props.borderColor, theme),
      bg: surround.bg,
      dim: props.borderDimColor || undefined,
    }
    paintBorder(this.grid, rect, props.borderStyle, style, surround.clip)
  }

  #paintRows(rows: Rows, { left, top }: Rect, surround: Surround): void {
    const { clip } = surround
    const end = Math.min(rows.count, clip.top + clip.rows - top)
    for (let row = Math.max(clip.top - top, 0); row < end; row++)
      if (rows.areRuns) this.#paintRuns(rows.at(row), left, top + row, surround)
      else this.#paintRow(rows.at(row), left, top + row, surround)
  }

  #styleOf(pen: Pen, bg: string | undefined): RunStyle {
    const style = pen.style(this.#attention)
    return bg === undefined ? style : { ...style, bg: style.bg ?? bg }
  }

  #paintRuns(runs: GlyphRow, left: number, row: number, { clip, bg }: Surround): void {
    const shown = intersect(clip, this.grid.area)
    let column = left
    for (const { text, width, style: pen } of runs) {
      this.grid.putNarrow(text, this.#styleOf(pen, bg), column, row, shown)
      column += width
    }
  }

  #paintRow(glyphs: GlyphRow, left: number, row: number, { clip, bg }: Surround): void {
    let column = left
    let lastPen: Pen | undefined
    let style: RunStyle = {}
    for (const { text, width, style: pen } of glyphs) {
      if (column >= clip.left + clip.columns) return
      if (pen !== lastPen) style = this.#styleOf((lastPen = pen), bg)
      this.grid.put(text, width, style, column, row, clip)
      // What follows a wide character that the left edge cuts in half moves up to that edge.
      column = column < clip.left ? Math.min(column + width, clip.left) : column + width
    }
  }

  #paintColumn(rect: Rect, { clip, bg }: Surround, cellAt: (row: number) => { text: string; style: RunStyle }): void {
    const { top, rows } = intersect({ ...rect, columns: 1 }, clip)
    for (let row = top; row < top + rows; row++) {
      const { text, style } = cellAt(row - rect.top)
      this.grid.put(text, 1, { ...style, bg }, rect.left, row, clip)
    }
  }

  #addPicture(path: NodePath, source: ImageSource, rect: Rect, clip: Rect): void {
    const visible = intersect(intersect(rect, clip), this.grid.area)
    if (visible.columns > 0 && visible.rows > 0) this.pictures.push({ path, source, rect, visible })
  }

  #paintCounter(rect: Rect, { clip, bg }: Surround): void {
    const { offset, shownRows, contentRows } = this.#scroll
    const style = { fg: themeColor('inactive', this.#setting.theme), bg }
    const text = counterText(offset, contentRows - shownRows - offset)

    Array.from(text).forEach((character, index) =>
      this.grid.put(character, 1, style, rect.left + index, rect.top, clip),
    )
  }

  #paintScrollBar(path: NodePath, surround: Surround): void {
    const { offset, shownRows, contentRows, isBarHovered, bar } = this.#scroll
    if (!bar || !(isBarHovered || isUnderPointer(path, this.#attention))) return
    const { theme } = this.#setting
    const grey = { fg: themeColor('inactive', theme) }
    const thumbStyle = isBarHovered ? { fg: themeColor('suggestion', theme) } : {}
    const thumb = scrollThumb(shownRows, contentRows, offset)

    this.#paintColumn(bar, surround, row => {
      if (row === 0 || row === shownRows - 1) return { text: row === 0 ? '↑' : '↓', style: grey }
      const isThumb = row > thumb.start && row <= thumb.start + thumb.length
      return isThumb ? { text: '┃', style: thumbStyle } : { text: '│', style: grey }
    })
  }
}

export function paintLayout(
  layout: Layout,
  setting: Setting,
  attention: Attention,
  scroll: Scroll,
): { lines: Line[]; pictures: Picture[] } {
  const painter = new Painter(layout, setting, attention, scroll)
  const top = layout.metrics.scrollBox ? 0 : -scroll.offset
  // A dock clips at its divider, a column left of the body, which shows when that cuts a wide character.
  const clip = { ...painter.grid.area, left: -1, columns: setting.columns + 1 }
  painter.paint(layout.root, { left: 0, top }, { clip })
  return { lines: painter.grid.lines(), pictures: painter.pictures }
}
