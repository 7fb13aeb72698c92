import type { Frame, ScrollModel, SiteFrame } from '../../../engine/protocol/frame.ts'
import { childrenOf } from '../../../engine/protocol/node-path.ts'
import type { TreeNode } from '../../../engine/protocol/tree.ts'
import type { Player } from '../../../engine/steps/player.ts'
import { hasLetters } from '../elements.ts'
import { type Flaw, quote } from '../flaw.ts'

/** Where the wheel is turned, as shares of the body's width and height. */
const SPOTS = [
  [0.1, 0.2],
  [0.5, 0.2],
  [0.9, 0.2],
  [0.5, 0.8],
] as const
const NOTCHES = 3

function linesIn(node: TreeNode): string[] {
  if (typeof node === 'string') return node.split('\n')
  if (node.type === 'Code') return node.props.source.split('\n')
  if (node.type === 'Markdown') return node.props.text.split('\n')
  return node.type === 'Button' ? [node.props.label] : childrenOf(node).flatMap(linesIn)
}

const scrollable = ({ sites }: Frame): SiteFrame[] =>
  sites.filter(({ region, plugins }) => (region === 'pane' || region === 'band') && plugins.length > 0)

/** Every line that the mod draws while the wheel is turned all over its sites. */
async function linesReached(player: Player): Promise<Set<string>> {
  const lines = new Set<string>()
  const read = (frame: Frame): void => {
    for (const { tree } of scrollable(frame)) for (const line of tree ? linesIn(tree) : []) lines.add(line)
  }
  read(player.frame())
  for (const { id, body } of scrollable(player.frame())) {
    for (const [across, down] of SPOTS) {
      const cell = { column: Math.floor(body.columns * across), row: Math.floor(body.rows * down) }
      for (let notch = 0; notch < NOTCHES; notch++) {
        read((await player.act({ type: 'wheel', by: 1, at: { site: id, cell } })).frame)
      }
    }
  }
  return lines
}

type Replay = <Result>(scroll: ScrollModel, then: (player: Player) => Promise<Result>) => Promise<Result | undefined>

/** Turns the wheel in the same way under both scroll models, and looks for rows that only the terminal's brings up. */
export async function unreachableRows(replay: Replay, at: Flaw['at']): Promise<Flaw[]> {
  const pointer = await replay('pointer', linesReached)
  const native = pointer && (await replay('native', linesReached))
  const missed = native ? [...pointer].filter(line => !native.has(line) && hasLetters(line)) : []
  // One line that differs may be no more than a position indicator.
  if (missed.length < 2) return []
  return [
    {
      rule: 'unreachable-rows',
      at,
      message: `Rows such as ${quote(missed[0]?.trim() ?? '')} are drawn only after a ui.scroll with a pointer, which this surface may never send`,
      fix: 'Off the terminal, draw every row and let the pane scroll, or add Buttons that page.',
    },
  ]
}
