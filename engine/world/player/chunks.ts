import type { Fields } from '../../protocol/fields.ts'
import { asString } from '../../transcript/fields.ts'

/** Where the real chunks were cut is not recorded, so a block is cut into a few even ones. */
const MAX_PIECES = 4
const MIN_PIECE_CHARACTERS = 40

function cut(text: string): string[] {
  const size = Math.max(MIN_PIECE_CHARACTERS, Math.ceil(text.length / MAX_PIECES))
  const pieces: string[] = []
  for (let start = 0, end = 0; start < text.length; start = end) {
    const splitsPair = (text.codePointAt(start + size - 1) ?? 0) > 0xffff
    end = start + size + (splitsPair ? 1 : 0)
    pieces.push(text.slice(start, end))
  }
  return pieces
}

/** The chunks that `turn.step` streams a block in. */
export function chunksOf(block: Fields, index: number): Fields[] {
  const { type: kind } = block
  if (kind === 'text' || kind === 'thinking')
    return cut(asString(block[kind]) ?? '').map(text => ({ kind, index, text }))
  if (kind !== 'tool_use') return []
  const input = cut(JSON.stringify(block.input ?? {})).map(json => ({ kind: 'input', index, json }))
  return [{ kind: 'tool', index, id: block.id, name: block.name }, ...input]
}
