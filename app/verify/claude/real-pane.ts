import { readFileSync, renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Theme } from '../../../engine/protocol/surface.ts'
import type { Line } from '../../../renderers/terminal/line.ts'
import type { ClaudeBuild } from './claude-build.ts'
import { paneFill, readLines, readText } from './emulator.ts'
import { openRealTerminal } from './real-terminal.ts'
import { verifyAsset, writeStandInMod } from './stand-in-mod.ts'

export type PaneSetting = {
  terminalColumns: number
  /** The rows of the pane's body. */
  rows: number
  theme?: Theme
  hyperlinks?: boolean
  background?: string
}
export type RealDrawing = { lines: Line[]; isStill: boolean } | { refused: string }
export type RealPane = { draw(tree: unknown, columns: number): Promise<RealDrawing>; close(): Promise<void> }

export const NARROWEST_DOCK = 23
/** A dock, with its divider, takes at most 45% of the terminal. */
export const terminalColumnsFor = (bodyColumns: number): number => Math.ceil((bodyColumns + 1) / 0.45)

/** The close mark's row, a blank one and the prompt's four. */
const ROWS_AROUND_DOCK = 6
const QUIET_MS = 80
/** Code and Markdown are painted again once their grammar has loaded. */
const HIGHLIGHT_QUIET_MS = 300

/** A docked, unfocused pane of the real terminal, which draws the trees that it is handed. */
export async function openRealPane(build: ClaudeBuild, setting: PaneSetting): Promise<RealPane> {
  const { terminalColumns, rows, theme, hyperlinks, background } = setting
  const mods = [writeStandInMod(build, verifyAsset('pane-hooks.js'))]
  const size = { columns: terminalColumns, rows: rows + ROWS_AROUND_DOCK }
  const terminal = await openRealTerminal(build, { ...size, theme, hyperlinks, mods })
  const orderFile = join(terminal.project, 'order.json')
  let orders = 0

  function order(columns: number, tree?: unknown): number {
    writeFileSync(`${orderFile}.new`, JSON.stringify({ number: ++orders, columns, background, tree }))
    renameSync(`${orderFile}.new`, orderFile)
    return orders
  }

  return {
    async draw(tree, columns) {
      const left = terminalColumns - columns
      const topRow = (): string => readText(terminal.screen, 1, left)
      // A card between two trees proves the body's size, and takes the last tree's state away with it.
      const card = `card ${order(columns)} ${columns}x${rows}`
      await terminal.waitFor(`a pane of ${columns} by ${rows} cells`, () => topRow() === card)

      const number = order(columns, tree)
      await terminal.waitFor('the tree', () => topRow() !== card)
      const isHighlighted = /"type":"(Code|Markdown)"/.test(JSON.stringify(tree))
      const isStill = await terminal.stillFor(isHighlighted ? HIGHLIGHT_QUIET_MS : QUIET_MS)
      if (topRow() === `card ${number} refused`)
        return { refused: readFileSync(join(terminal.project, 'reason.txt'), 'utf8') }
      return { lines: readLines(terminal.screen, { left, top: 1, columns, rows }, paneFill(terminal.screen)), isStill }
    },
    close: terminal.close,
  }
}
