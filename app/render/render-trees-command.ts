import { extname } from 'node:path'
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
import { describeProblem } from '../output/describe-problem.ts'
import { misuse } from '../cli/read-flags.ts'
import { safeName } from '../../engine/wording/safe-name.ts'
import type { Format } from '../headless/forms/format-names.ts'
import { formatSheet, formatShot, outlineLines } from '../headless/forms/formats.ts'
import { type BareTree, readTrees } from './read-trees.ts'
import type { Sheet } from '../headless/forms/sheet.ts'
import { treeShot } from './tree-shot.ts'
import { writeOutput } from './write-output.ts'

type Options = { surface: Surface; theme: Theme | undefined; format: Format; onLog(entry: LogEntry): void }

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
  { surface, format, ...options }: Options,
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
  options: Options,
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

/** `out.png` for one tree. For several, `out-ID.png` each. */
function pictureFiles(trees: BareTree[], out: string | undefined): (string | undefined)[] {
  if (trees.length === 1) return [out]
  if (out === undefined)
    throw misuse(
      `${trees.length} trees make ${trees.length} pictures`,
      "Add --out FILE; each tree's id is added to the name.",
    )
  const files = trees.map(
    ({ id }) => `${out.slice(0, out.length - extname(out).length)}-${safeName(String(id))}${extname(out)}`,
  )
  if (new Set(files).size < files.length)
    throw misuse('Two trees have one id, so their pictures would have one name', 'Give each tree its own id.')
  return files
}

export async function renderTreesCommand(file: string, options: Options, out: string | undefined): Promise<number> {
  const { format, onLog } = options
  const trees = readTrees(file)
  const files = format === 'png' || format === 'svg' ? pictureFiles(trees, out) : undefined
  const texts: (string | Buffer)[] = []
  const camera = openCamera()
  let refusals = 0
  try {
    for (const [index, bare] of trees.entries()) {
      const result = await drawOrRefuse(bare, options, camera)
      if ('reason' in result) {
        refusals++
        onLog({ type: 'debug', category: 'ui', level: 'warn', text: result.message })
        console.error(describeProblem(result))
        if (format === 'cells') texts.push(record({ id: bare.id, refused: result.reason }))
      } else if (files) writeOutput(result.output, files[index])
      else texts.push(result.output)
    }
  } finally {
    await camera.close()
  }
  if (!files) writeOutput(texts.join(format === 'cells' ? '' : '\n'), out)
  return refusals > 0 ? 1 : 0
}
