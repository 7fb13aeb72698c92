import { structuredPatch } from 'diff'

/** What Claude Code's file tools record, and what the model reads of it. */

const hunksOf = (before: string, after: string) => structuredPatch('', '', before, after, '', '', { context: 3 }).hunks

export function readResult(filePath: string, whole: string, offset = 1, limit = Infinity) {
  const [all, startLine] = [whole.split('\n'), Math.max(offset, 1)]
  const lines = all.slice(startLine - 1, startLine - 1 + limit)
  const file = { filePath, content: lines.join('\n'), numLines: lines.length, startLine, totalLines: all.length }
  const output = lines.map((line, index) => `${startLine + index}\t${line}`).join('\n')
  return { result: { type: 'text', file }, output }
}

export function editResult(
  filePath: string,
  originalFile: string,
  oldString: string,
  newString: string,
  replaceAll = false,
) {
  const edited = originalFile[replaceAll ? 'replaceAll' : 'replace'](oldString, () => newString)
  const result = {
    filePath,
    oldString,
    newString,
    originalFile,
    structuredPatch: hunksOf(originalFile, edited),
    userModified: false,
    replaceAll,
  }
  return { result, output: `Edited ${filePath}.` }
}

export function writeResult(filePath: string, content: string, original?: string) {
  const isNew = original === undefined
  const result = {
    type: isNew ? 'create' : 'update',
    filePath,
    content,
    structuredPatch: isNew ? [] : hunksOf(original, content),
    originalFile: original ?? null,
    userModified: false,
  }
  return { result, output: `${isNew ? 'Created' : 'Wrote'} ${filePath}.` }
}
