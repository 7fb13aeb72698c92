import stringWidth from 'string-width'
import type { Cell } from '../protocol/geometry.ts'
import type { FieldState } from '../protocol/frame.ts'
import type { InputNode, SelectNode } from '../protocol/tree.ts'
import { characters, keyName, type KeyPress, typedBy } from './keys.ts'

export type InputState = Extract<FieldState, { type: 'Input' }>
export type SelectState = Extract<FieldState, { type: 'Select' }>

/** The most options that the terminal's open Select shows. */
const SHOWN_OPTIONS = 8

/** `cursor` counts UTF-16 units, and never falls inside a character. */
export const inputHolding = (text: string): InputState => ({ type: 'Input', text, cursor: text.length })

export function selectHolding({ props }: SelectNode, value: string | undefined, isOpen = false): SelectState {
  const index = props.options.findIndex(option => option.value === value)
  return { type: 'Select', value, isOpen, highlighted: Math.max(0, index) }
}

export const freshField = (node: InputNode | SelectNode): FieldState =>
  node.type === 'Input' ? inputHolding(node.props.value ?? '') : selectHolding(node, node.props.value)

type Reach = (before: string, after: string) => number

const lastCharacter: Reach = before => -(characters(before.slice(-64)).at(-1)?.length ?? 0)
const nextCharacter: Reach = (_, after) => characters(after.slice(0, 64))[0]?.length ?? 0
const lineStart: Reach = before => before.lastIndexOf('\n') + 1 - before.length
const lineEnd: Reach = (_, after) => `${after}\n`.indexOf('\n')
const wordStart: Reach = before => before.trimEnd().search(/(?<!\S)\S*$/) - before.length
const wordEnd: Reach = (_, after) => /^\s*\S*/.exec(after)?.[0].length ?? 0

/** How far from the cursor each key moves it, or erases. */
const MOVES: Record<string, Reach> = {
  left: lastCharacter,
  right: nextCharacter,
  'ctrl+b': lastCharacter,
  'ctrl+f': nextCharacter,
  'ctrl+a': lineStart,
  'ctrl+e': lineEnd,
  'meta+b': wordStart,
  'meta+f': wordEnd,
}
const ERASURES: Record<string, Reach> = {
  backspace: lastCharacter,
  delete: nextCharacter,
  'ctrl+w': wordStart,
  'ctrl+u': lineStart,
  'ctrl+k': lineEnd,
}

export function insertText({ text, cursor }: InputState, typed: string): InputState {
  return { type: 'Input', text: text.slice(0, cursor) + typed + text.slice(cursor), cursor: cursor + typed.length }
}

/** Home, end, up and down go by the rows as they are drawn, which start at these offsets. */
function moveInRows(state: InputState, name: string, drawnStarts?: number[]): InputState | undefined {
  const { text, cursor } = state
  const starts = drawnStarts ?? [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)]
  const row = starts.findLastIndex(start => start <= cursor)
  const target = row + (name === 'up' ? -1 : name === 'down' ? 1 : 0)
  const from = starts[target]
  if (from === undefined) return undefined
  const cells = characters(text.slice(from, starts[target + 1]))
  // The last character of any row but the last is its break, and the cursor stops before it.
  if (target + 1 < starts.length) cells.pop()
  const column =
    name === 'home' ? 0 : name === 'end' ? cells.length : characters(text.slice(starts[row], cursor)).length
  return { ...state, cursor: from + cells.slice(0, column).join('').length }
}

/** The field with its cursor at a cell of the terminal, counted from the field's top left. */
export function placeCursor({ props }: InputNode, state: InputState, cell: Cell, rowStarts = [0]): InputState {
  const row = Math.min(cell.row, rowStarts.length - 1)
  const from = rowStarts[row] ?? 0
  const cells = characters(state.text.slice(from, rowStarts[row + 1]))
  if (row + 1 < rowStarts.length) cells.pop()
  let column = props.label === undefined ? 0 : stringWidth(`${props.label}: `)
  const passed = cells.filter(character => (column += stringWidth(character)) <= cell.column)
  return { ...state, cursor: from + passed.join('').length }
}

/** The field after a key, or undefined when it has no use for that key. */
export function editInput(
  state: InputState,
  press: KeyPress,
  isMultiline: boolean,
  rowStarts?: number[],
): InputState | undefined {
  const typed = typedBy(press)
  if (typed !== undefined) return insertText(state, typed)
  const name = keyName(press)
  if (['home', 'end', 'up', 'down'].includes(name)) return moveInRows(state, name, rowStarts)
  const [before, after] = [state.text.slice(0, state.cursor), state.text.slice(state.cursor)]
  const move = MOVES[name]?.(before, after)
  if (move !== undefined) return { ...state, cursor: state.cursor + move }
  const reach = ERASURES[name]?.(before, after)
  if (reach !== undefined) {
    const kept = before.slice(0, before.length + Math.min(0, reach))
    return { type: 'Input', text: kept + after.slice(Math.max(0, reach)), cursor: kept.length }
  }
  if (!isMultiline) return undefined
  if (name === 'shift+return' || name === 'meta+return' || name === 'ctrl+j') return insertText(state, '\n')
  if (name === 'return' && before.endsWith('\\')) return { ...state, text: `${before.slice(0, -1)}\n${after}` }
  return undefined
}

/** The Select after a key, or undefined when it has no use for that key. Return on an open one is a pick. */
export function steerSelect(node: SelectNode, state: SelectState, press: KeyPress): SelectState | undefined {
  const { options } = node.props
  const name = keyName(press)
  if (name === 'up' || name === 'down' || name === 'return') {
    if (!state.isOpen) return selectHolding(node, state.value, true)
    const highlighted = (state.highlighted + (name === 'up' ? -1 : 1) + options.length) % options.length
    return name === 'return' ? undefined : { ...state, highlighted }
  }
  if (['home', 'end', 'left', 'right'].includes(name)) return state
  const typed = typedBy(press)?.toLowerCase()
  if (typed === undefined) return undefined
  const highlighted = options
    .map((_, step) => (state.highlighted + 1 + step) % options.length)
    .find(index => (options[index]?.label ?? options[index]?.value)?.toLowerCase().startsWith(typed))
  return highlighted === undefined ? state : { ...state, isOpen: true, highlighted }
}

/** The option on a row of the terminal's open Select, whose own first row is 0. */
export function optionOnRow({ props }: SelectNode, { highlighted }: SelectState, row: number): string | undefined {
  const first = Math.max(0, highlighted - SHOWN_OPTIONS + 1)
  return row >= 1 && row <= SHOWN_OPTIONS ? props.options[first + row - 1]?.value : undefined
}
