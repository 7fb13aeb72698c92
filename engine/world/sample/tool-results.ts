import { structuredPatch } from 'diff'

/** What Claude Code's file tools record, and what the model reads of it. */

export function readResult(filePath: string, content: string) {
  const lines = content.split('\n')
  const file = { filePath, content, numLines: lines.length, startLine: 1, totalLines: lines.length }
  return { result: { type: 'text', file }, output: lines.map((line, index) => `${index + 1}\t${line}`).join('\n') }
}

export function editResult(filePath: string, originalFile: string, oldString: string, newString: string) {
  const edited = originalFile.replace(oldString, () => newString)
  const { hunks } = structuredPatch(filePath, filePath, originalFile, edited, '', '', { context: 3 })
  const result = {
    filePath,
    oldString,
    newString,
    originalFile,
    structuredPatch: hunks,
    userModified: false,
    replaceAll: false,
  }
  return { result, output: `Edited ${filePath}.` }
}

export function writeResult(filePath: string, content: string) {
  const result = { type: 'create', filePath, content, structuredPatch: [], originalFile: null, userModified: false }
  return { result, output: `Created ${filePath}.` }
}
