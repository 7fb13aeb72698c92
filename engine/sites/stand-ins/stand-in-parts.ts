import type { BoxProps, TextProps, Tree, TreeNode } from '../../protocol/tree.ts'

export type Props = Record<string, unknown>

const ESCAPE_SEQUENCE = /\u001b(?:\[[0-?]*[ -/]*[@-~]|\][^\u0007\u001b]*(?:\u0007|\u001b\\))/g
const CONTROL = /[\u0000-\u0008\u000b-\u001f\u007f-\u009f]/g

/** Props come from transcripts and from hooks' rewrites, so any of them may be missing or of another type. */
export const stringOf = (value: unknown): string =>
  typeof value === 'string' ? value.replace(ESCAPE_SEQUENCE, '').replace(CONTROL, '') : ''
export const numberOf = (value: unknown): number => (typeof value === 'number' && Number.isFinite(value) ? value : 0)
export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : [])
export const recordOf = (value: unknown): Props => (typeof value === 'object' && value ? (value as Props) : {})

/** Several screens' worth. Laying text out takes over a hundred times its size in memory, and a prompt may be 64 MB. */
const KEPT_AT_EACH_END = 10_000

/** A hook is given the whole text. Only our own drawing of it leaves the middle out. */
export function shortened(words: string): string {
  const leftOut = words.length - 2 * KEPT_AT_EACH_END
  if (leftOut <= 0) return words
  const head = words.slice(0, KEPT_AT_EACH_END).replace(/[\ud800-\udbff]$/, '')
  const tail = words.slice(-KEPT_AT_EACH_END).replace(/^[\udc00-\udfff]/, '')
  return `${head}\n… ${counted(leftOut, 'character')} not drawn …\n${tail}`
}

export const text = (props: TextProps, ...children: TreeNode[]): Tree => ({
  type: 'Text',
  props,
  children: children.map(child => (typeof child === 'string' ? shortened(child) : child)),
})
export const box = (props: BoxProps, ...children: (Tree | undefined)[]): Tree => ({
  type: 'Box',
  props,
  children: children.filter(child => child !== undefined),
})
export const column = (...children: (Tree | undefined)[]): Tree => box({ flexDirection: 'column' }, ...children)
export const markdown = (source: string, dimColor = false): Tree => ({
  type: 'Markdown',
  props: { text: shortened(source), dimColor },
})

/** Nothing for an empty string, as the engine draws no row for one. */
export const dim = (words: string): Tree | undefined => (words === '' ? undefined : text({ dimColor: true }, words))

/** `body` beside a mark, hanging so that its later rows line up under its first. */
export const marked = (mark: string, props: TextProps, body: Tree | undefined): Tree =>
  box(
    { alignItems: 'flex-start' },
    box({ width: mark.length + 1, flexShrink: 0 }, text(props, mark)),
    box({ flexDirection: 'column', flexGrow: 1 }, body),
  )

/** A phone wraps a truncating Text unless it has `maxLines` too. */
export const ONE_LINE: TextProps = { wrap: 'truncate', maxLines: 1 }

/** A name at the head of a row, which keeps its width when the rest is cut. */
export const named = (name: string): Tree => box({ flexShrink: 0 }, text({ weight: 'semibold' }, name))

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`
