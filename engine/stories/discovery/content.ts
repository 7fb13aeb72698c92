import type { SiteFrame } from '../../protocol/frame.ts'
import { childrenOf } from '../../protocol/node-path.ts'
import type { Tree, TreeNode } from '../../protocol/tree.ts'
import { isUndisplayed, treeText } from '../../sites/tree-text.ts'
import { SAMPLE_PATH } from '../../world/sample/project.ts'
import { type Clues, wordsIn } from './clues.ts'

/** `waiting`: it says that it has nothing yet. `plain`: all of it is the mod's own words. `filled`: it shows data. */
export const LEVELS = ['absent', 'waiting', 'plain', 'filled'] as const

/** How much a site has to show. `data` counts the words that are not in the mod's source. */
export type Content = { level: (typeof LEVELS)[number]; data: number; emptyLines: number }

export const NO_CONTENT: Content = { level: 'absent', data: 0, emptyLines: 0 }
export const isGraphic = ({ type }: Tree): boolean => ['Svg', 'Image', 'Raster', 'Shader'].includes(type)

const GRAPHIC_WORDS = 3
/** With this much data, a line that says "none" is about one part of a site, and not the whole. */
const AMPLE_WORDS = 8

/** Beside this many words of the mod's own, these say where it runs and are no data. */
const PROSE_WORDS = 6
const PLACE_WORDS = new Set(wordsIn(SAMPLE_PATH))

const SAYS_EMPTY = new RegExp(
  [
    /^\W*(no|none|not|usage)\b|\bno \p{L}+( \p{L}+)? (found|here|so far|to|in|is|are)\b/u,
    /\b(nothing|empty|yet|loading|waiting for|fetching|unknown|invalid|unavailable|not (found|set|configured|running))\b/,
    /\b(appears?|shows? up|be shown|be listed) here\b|\bwill (appear|show)\b|\bto (get started|begin)\b|\bonce you\b/,
    /\b(failed to|could ?n[o'’]t|can ?n?[o'’]t|unable to)\b|\berror:|\bENOENT\b/,
    /\b(keine?|noch nichts|aucune?|rien|ning[uú]n[ao]?|nada|nenhuma?|nessuna?|geen|brak|vac[ií][oa]|vazi[oa]|cargando)\b|нет |пусто/,
    /暂无|暫無|尚[无無未]|[没沒]有|[还還][没沒]|[为為]空|加载中|載入中|等待|未找到|[无無]法/,
    /ありません|いません|なし|まだ|読み込み中|없|아직|불러오는|chưa có/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'iu',
)
/** Alone, a nought, an instruction or the name of another app is an empty state too. Beside data it is not. */
const HINTS_EMPTY =
  /(?<![\d.:])0(?![\d.:])|(^|\s)\/[a-z][\w-]+(\s|$)|^\W*(run|use|type|try|press|pick|choose|add|ask|set)\b|\b(desktop|vs ?code)\b/i
/** Among more lines than this, one instruction is a caption. */
const LINES_A_HINT = 8

const countGraphics = (node: TreeNode): number =>
  typeof node === 'string'
    ? 0
    : childrenOf(node).reduce((sum, child) => sum + countGraphics(child), Number(isGraphic(node)))

export const shownText = (tree: Tree): string =>
  treeText(tree, node => isUndisplayed(node) || node.type === 'Input' || node.type === 'engine')

export function contentOf({ tree, fault }: SiteFrame, { words }: Clues): Content {
  // A fault is what its author most needs to see.
  if (fault || !tree) return fault ? { ...NO_CONTENT, level: 'filled' } : NO_CONTENT
  const isOwn = (word: string): boolean => words.has(word) || /^0+$/.test(word)
  const saysEmpty = (line: string): boolean => {
    const found = SAYS_EMPTY.exec(line)?.[0]
    return found !== undefined && (line.includes('$.') || wordsIn(found).every(isOwn))
  }
  const lines = shownText(tree).split(/\n| [·|│] /)
  const rest = lines.filter(line => !saysEmpty(line))
  const tokens = rest.flatMap(line => line.split(/\s+/))
  const foreign = tokens.filter(token => !wordsIn(token).every(isOwn))
  const namesOnlyPlace =
    tokens.length - foreign.length >= PROSE_WORDS &&
    foreign.every(token => wordsIn(token).every(word => PLACE_WORDS.has(word)))
  const data = (namesOnlyPlace ? 0 : foreign.length) + GRAPHIC_WORDS * countGraphics(tree)
  const emptyLines = lines.length - rest.length
  const hasOnlyControls = treeText(tree, ({ type }) => ['Button', 'Input', 'Select'].includes(type)).trim() === ''
  const isHinted =
    lines.filter(line => HINTS_EMPTY.test(line)).length * LINES_A_HINT >= lines.filter(line => line.trim()).length
  const isWaiting = emptyLines > 0 ? data < AMPLE_WORDS : data === 0 && (hasOnlyControls || isHinted)
  return { level: isWaiting ? 'waiting' : data > 0 ? 'filled' : 'plain', data, emptyLines }
}

const levelOf = ({ level }: Content): number => LEVELS.indexOf(level)

/** For sorting: the fullest first. */
export const byContent = (a: Content, b: Content): number => levelOf(b) - levelOf(a) || b.data - a.data

/** It has gained more than the ticking of a clock. */
export const isFuller = (now: Content, before: Content): boolean =>
  levelOf(now) > levelOf(before) ||
  (now.level === before.level &&
    now.emptyLines <= before.emptyLines &&
    now.data > before.data + (now.emptyLines < before.emptyLines ? 0 : 2))
