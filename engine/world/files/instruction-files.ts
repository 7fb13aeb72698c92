import { posix } from 'node:path'
import { resolveFixturePath } from './create-files.ts'
import type { FileTree } from './file-tree.ts'

const MAX_IMPORT_DEPTH = 4
const FRONT_MATTER = /^---[ \t]*\r?\n(?:[^]*?\n)??---[ \t]*(?:\r?\n|$)/
const FENCE = /(^ {0,3}```[^]*?(?:^ {0,3}```.*|$(?![^])))/m
const COMMENT_BLOCK = /^ {0,3}<!--[^]*?(?:-->[ \t]*(?:\r?\n)*|$(?![^]))/gm
const IMPORT = /(?<=^|\s)@((?:\\ |[^\s\\#])+)/g

export type Part = { path: string; content: string }

/** A file as Claude Code reads CLAUDE.md: less its front matter and comments, and then each file that it imports. */
export function readInstructions(files: FileTree, path: string, seen = new Set<string>(), depth = 0): Part[] {
  const text = seen.has(path) || depth > MAX_IMPORT_DEPTH ? undefined : files.text(path)
  if (text === undefined) return []
  seen.add(path)
  const pieces = text.replace(FRONT_MATTER, '').split(FENCE)
  const kept = pieces.map((piece, index) => (index % 2 === 0 ? piece.replace(COMMENT_BLOCK, '') : piece))
  const content = kept.join('')
  if (content.trim() === '') return []
  const prose = kept.filter((_, index) => index % 2 === 0).map(piece => piece.replace(/`[^`\n]*`/g, ''))
  const imported = [...prose.join('\n').matchAll(IMPORT)].flatMap(([, name = '']) =>
    readInstructions(files, resolveFixturePath(posix.dirname(path), name.replaceAll('\\ ', ' ')), seen, depth + 1),
  )
  return [{ path, content }, ...imported]
}
