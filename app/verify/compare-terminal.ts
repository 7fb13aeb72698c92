import { rebuildTree } from '../../engine/guest/elements/rebuild-tree.ts'
import { drawTree } from '../../renderers/terminal/draw-tree.ts'
import { visibleLines } from '../../renderers/terminal/text/visible-lines.ts'
import { cellDiff } from './cell-diff.ts'
import type { CheckResult, Mismatch } from './check.ts'
import type { ClaudeBuild } from './claude/claude-build.ts'
import {
  NARROWEST_DOCK,
  openRealPane,
  type PaneSetting,
  type RealDrawing,
  terminalColumnsFor,
} from './claude/real-pane.ts'
import { verdictText } from './compare-trees.ts'
import type { StoryTree } from './story-trees.ts'
import { withoutCode } from './without-code.ts'

/** Enough that a tree is seen whole unless it is a long list, whose later rows are more of the same. */
const BODY_ROWS = 150
const DEFAULT_TERMINAL_COLUMNS = 200

const columnsOf = ({ site }: StoryTree): number => Math.max(site?.body.columns ?? 0, NARROWEST_DOCK)

/** What holds for a whole run of Claude Code. Only a dock is filled, and Code and Input take their colours from that. */
const lookOf = ({ site, frame }: StoryTree): Omit<PaneSetting, 'terminalColumns' | 'rows'> => ({
  theme: frame.theme,
  hyperlinks: frame.device.hyperlinks,
  background: site?.seat === 'dock' && site.backgroundColor !== 'transparent' ? undefined : 'transparent',
})

function ourDrawing(tree: unknown, columns: number, setting: PaneSetting): RealDrawing {
  const rebuilt = rebuildTree(tree, { surface: 'terminal', component: 'Pane' })
  if ('refusal' in rebuilt) return { refused: rebuilt.refusal.reason }
  const { rows, terminalColumns, theme = 'dark', hyperlinks, background } = setting
  const options = { columns, rows, terminalColumns, theme, isFilled: background === undefined, device: { hyperlinks } }
  return { lines: visibleLines(drawTree(rebuilt.tree, options).lines), isStill: true }
}

function difference(real: RealDrawing, ours: RealDrawing): Omit<Mismatch, 'subject'> | undefined {
  if ('lines' in real && 'lines' in ours) return cellDiff(real.lines, ours.lines)
  if ('refused' in real && 'refused' in ours) return undefined
  const verdict = (drawing: RealDrawing): string[] => [verdictText('refused' in drawing ? drawing.refused : undefined)]
  return { real: verdict(real), ours: verdict(ours) }
}

/** Draws each terminal tree in a real docked pane as wide as its site was, and compares every cell. */
export async function compareTerminal(
  build: ClaudeBuild,
  all: readonly StoryTree[],
  onProgress: (done: number, total: number) => void,
): Promise<CheckResult> {
  const trees = all.filter(({ surface, site }) => surface === 'terminal' && site)
  const terminalColumns = trees.reduce(
    (most, tree) => Math.max(most, terminalColumnsFor(columnsOf(tree))),
    DEFAULT_TERMINAL_COLUMNS,
  )
  const mismatches: Mismatch[] = []
  const notes: string[] = []
  let done = 0
  for (const look of new Set(trees.map(tree => JSON.stringify(lookOf(tree))))) {
    const setting: PaneSetting = { ...(JSON.parse(look) as object), terminalColumns, rows: BODY_ROWS }
    const pane = await openRealPane(build, setting)
    try {
      for (const entry of trees.filter(tree => JSON.stringify(lookOf(tree)) === look)) {
        onProgress(done++, trees.length)
        const [tree, columns] = [withoutCode(entry.tree, 'terminal'), columnsOf(entry)]
        const real = await pane.draw(tree, columns)
        const found = difference(real, ourDrawing(tree, columns, setting))
        if ('lines' in real && !real.isStill) notes.push(`${entry.subject} never stands still, and was not compared`)
        else if (found) mismatches.push({ subject: `${entry.subject}, ${columns} columns`, ...found })
      }
    } finally {
      await pane.close()
    }
  }
  return { compared: trees.length - notes.length, mismatches, notes }
}
