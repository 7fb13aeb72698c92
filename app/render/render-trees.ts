import { rebuildTree } from '../../engine/guest/elements/rebuild-tree.ts'
import { drawFailure, thrownReason } from '../../engine/protocol/draw-failure.ts'
import type { Fault } from '../../engine/protocol/fault.ts'
import type { LogEntry } from '../../engine/protocol/log.ts'
import { printableJson } from '../../engine/protocol/printable.ts'
import { Problem } from '../../engine/protocol/problem.ts'
import type { Surface, Theme } from '../../engine/protocol/surface.ts'
import type { Tree } from '../../engine/protocol/tree.ts'
import { drawTree } from '../../renderers/terminal/draw-tree.ts'
import { visibleLines } from '../../renderers/terminal/text/visible-lines.ts'
import { CHROME_COLORS } from '../../renderers/terminal/theme.ts'
import { type Camera, openCamera } from '../headless/browser/camera.ts'
import type { Format } from '../headless/forms/format-names.ts'
import { formatSheet, formatShot, outlineLines } from '../headless/forms/formats.ts'
import type { BareTree } from './read-trees.ts'
import type { Sheet } from '../wire/capture-contract.ts'
import { treeShot } from './tree-shot.ts'

export type TreeOptions = {
  surface: Surface
  theme: Theme | undefined
  format: Exclude<Format, 'gif'>
  onLog(entry: LogEntry): void
}

const record = (fields: object): string => `${printableJson(fields)}\n`

function treeSheet(
  { columns, rows, terminalColumns, background, hyperlinks }: BareTree,
  tree: Tree,
  theme: Theme,
): Sheet {
  const isFilled = background !== 'transparent'
  const lines = visibleLines(
    drawTree(tree, { columns, rows, terminalColumns, theme, isFilled, device: { hyperlinks } }).lines,
  )
  return {
    lines,
    columns,
    rows: Math.max(1, lines.length),
    pictures: [],
    theme,
    background: isFilled ? CHROME_COLORS.dockFill[theme] : undefined,
  }
}

async function draw(
  bare: BareTree,
  tree: Tree,
  { surface, format, ...options }: TreeOptions,
  camera: Camera,
): Promise<string | Buffer> {
  const theme = options.theme ?? bare.theme ?? 'dark'
  if (surface === 'terminal') {
    const sheet = treeSheet(bare, tree, theme)
    return format === 'cells' ? record({ id: bare.id, lines: sheet.lines }) : formatSheet(sheet, format)
  }
  const shot = treeShot(bare, tree, surface, theme)
  return format === 'cells' ? record({ id: bare.id, lines: outlineLines(shot) }) : formatShot(shot, format, camera)
}

async function drawOrRefuse(
  bare: BareTree,
  options: TreeOptions,
  camera: Camera,
): Promise<{ output: string | Buffer } | Pick<Fault, 'message' | 'reason'>> {
  const { id, component } = bare
  const site = `${id}: ui.render (${component})`
  const built = rebuildTree(bare.tree, { surface: options.surface, component })
  if ('refusal' in built)
    return { ...built.refusal, message: `${site} refused: ${built.refusal.reason}; the engine drew its own` }
  if (built.cut) options.onLog({ type: 'debug', category: 'ui', level: 'warn', text: `${site}: ${built.cut}` })
  try {
    return { output: await draw(bare, built.tree, options, camera) }
  } catch (error) {
    if (error instanceof Problem) throw error
    return drawFailure({ plugins: [String(id)], component }, thrownReason(error))
  }
}

export type DrawnTree = { id: BareTree['id'] } & (
  | { output: string | Buffer }
  /** `output` is its record, in the `cells` format. */
  | { output?: string; refusal: Pick<Fault, 'message' | 'reason'> }
)

/** Draws each tree as the one before it is read. */
export async function* renderTrees(trees: BareTree[], options: TreeOptions): AsyncGenerator<DrawnTree> {
  const camera = openCamera()
  try {
    for (const bare of trees) {
      const { id } = bare
      const result = await drawOrRefuse(bare, options, camera)
      if ('output' in result) yield { id, ...result }
      else {
        options.onLog({ type: 'debug', category: 'ui', level: 'warn', text: result.message })
        yield {
          id,
          refusal: result,
          ...(options.format === 'cells' && { output: record({ id, refused: result.reason }) }),
        }
      }
    }
  } finally {
    await camera.close()
  }
}
