import type { Frame, Notice, Question, Screen } from '../../../engine/protocol/frame.ts'
import type { Rect } from '../../../engine/protocol/geometry.ts'
import { printable } from '../../../engine/protocol/printable.ts'
import { MODELLED_VERSION } from '../../../engine/protocol/surface.ts'
import type { Line } from '../line.ts'
import { lineWidth, truncateLine, wrapLine } from '../text/lines.ts'
import { themeColor } from '../theme.ts'
import { type Canvas, oneLine } from './canvas.ts'
import { draftLine } from './draft.ts'

const TOAST = { columns: 40, rows: 6, shown: 3 }

export type ToastBox = Notice & { rect: Rect }

const inset = (rect: Rect, left: number, right = left): Rect => ({
  ...rect,
  left: rect.left + left,
  columns: rect.columns - left - right,
})

export function drawBanner(canvas: Canvas, { window }: Frame, { banner, transcript }: Screen): void {
  if (!banner) return
  const { accent, grey } = canvas
  const rows: Line[] = [
    [
      { text: '╭──┬─╮  ', ...accent },
      { text: 'modstage', bold: true },
    ],
    [
      { text: '│≡ │▪│  ', ...accent },
      { text: `The terminal as Claude Code ${MODELLED_VERSION} lays it out`, ...grey },
    ],
    [
      { text: '╰──┴─╯  ', ...accent },
      { text: `${window.columns}×${window.rows}, ${window.isFullscreen ? 'fullscreen' : 'main screen'}`, ...grey },
    ],
  ]
  const columns = Math.max(1, banner.columns - 2)
  rows.forEach((line, row) => canvas.write(truncateLine(line, columns), 1, banner.top + 1 + row, transcript))
}

function hintOf({ prompt, sites, tabs }: Frame): string {
  if (!prompt.isFocused) return 'tab moves the ring · esc returns to the prompt'
  const hasSite = tabs.length > 0 || sites.some(({ region, tree }) => region === 'band' && tree)
  return hasSite ? '/ for commands · ctrl+x tab gives a mod the keys' : '/ for commands'
}

/** The prompt between its rules, the mods' status lines, and a hint unless a mod draws its own. */
export function drawPrompt(canvas: Canvas, frame: Frame, { prompt: area, status, modeLabel }: Screen): void {
  if (!area || !status) return
  const { text, isFocused } = frame.prompt
  const rule = { fg: themeColor('promptBorder', frame.theme) }
  canvas.rule(area, 0, rule)
  canvas.rule(area, 2, rule)
  const hasPlaceholder = frame.sites.some(({ region, tree }) => region === 'prompt' && tree)
  const draft = draftLine(frame, isFocused && !hasPlaceholder)
  const typed = truncateLine(draft, Math.max(1, area.columns - 2), text === '' ? 'end' : 'start')
  canvas.fit([{ text: '❯ ', ...(!isFocused && canvas.grey) }, ...typed], area, 1)

  const warning = { fg: themeColor('warning', frame.theme) }
  frame.status.forEach(({ plugin, text }, row) =>
    canvas.fit([{ text: oneLine(`⚠ ${plugin}: ${text}`), ...warning }], status, row),
  )
  if (modeLabel)
    return canvas.write([{ text: 'mode: automatic ·', ...canvas.grey }], modeLabel.left, modeLabel.top, modeLabel)
  const statusLineRows = frame.sites.find(({ component }) => component === 'StatusLine')?.body.rows ?? 0
  canvas.fit([{ text: hintOf(frame), ...canvas.grey }], {
    ...status,
    top: status.top + status.rows + statusLineRows,
    rows: 1,
  })
}

export function drawQuestion(
  canvas: Canvas,
  { plugin, text, typed, ticked }: Question,
  { question: area, marks }: Screen,
): void {
  if (!area) return
  const { accent, grey } = canvas
  const inner = inset(area, 2)
  const options = marks.filter(({ kind }) => kind === 'option' || kind === 'submit')
  const textRows = area.rows - 5 - options.length
  canvas.rule(area, 0, accent)
  canvas.fit(
    [
      { text: oneLine(plugin), bold: true, ...accent },
      { text: ' asks', ...grey },
    ],
    inner,
    1,
  )
  const lines = wrapLine([{ text: printable(text), bold: true }], Math.max(1, inner.columns))
  lines.slice(0, textRows).forEach((line, row) => canvas.fit(line, inner, 3 + row))
  options.forEach(({ kind, id = '', rect, isLit }, index) => {
    const box = ticked ? `[${ticked.includes(id) ? '✔' : ' '}] ` : ''
    const label = kind === 'submit' ? '   Submit' : `${index + 1}. ${box}${oneLine(id)}`
    canvas.fit([{ text: `${isLit ? '❯' : ' '} ${label}`, ...(isLit && accent) }], inset(rect, 2))
  })
  if (typed)
    canvas.fit(
      [
        { text: `❯ ${oneLine(typed)}`, ...accent },
        { text: ' ', inverse: true },
      ],
      inner,
      area.rows - 2,
    )
  const hint = ticked ? 'space ticks, or type · tab, then enter answers' : '↑↓ choose, or type · enter answers'
  canvas.fit([{ text: `${hint} · esc dismisses`, ...grey }], inner, area.rows - 1)
}

/** Boxes that float over the transcript's top right corner, and the one line of the bar above the prompt. */
export function drawToasts(canvas: Canvas, { toasts }: Frame, { transcript, noticeBar }: Screen): ToastBox[] {
  const onBar = toasts.find(({ place }) => place === 'bar')
  if (onBar && noticeBar) canvas.fit([{ text: oneLine(onBar.text), ...canvas.grey }], inset(noticeBar, 2), 0, 'right')
  const widest = Math.max(1, Math.min(TOAST.columns, transcript.columns - 4))
  let top = transcript.top
  const boxes: ToastBox[] = []
  for (const { plugin, text } of toasts.filter(({ place }) => place !== 'bar').slice(-TOAST.shown)) {
    const name = truncateLine([{ text: oneLine(plugin), ...canvas.grey }], widest)
    const lines = [name, ...wrapLine([{ text: printable(text) }], widest).slice(0, TOAST.rows)]
    const columns = Math.max(...lines.map(line => lineWidth(line))) + 4
    const box = { left: transcript.left + transcript.columns - columns, top, columns, rows: lines.length + 2 }
    canvas.border(box, canvas.faint, transcript)
    lines.forEach((line, row) => canvas.write(line, box.left + 2, top + 1 + row, transcript))
    boxes.push({ plugin, text, rect: box })
    top += box.rows
  }
  return boxes
}
