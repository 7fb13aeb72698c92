import { matches } from '../host/chain/matcher.ts'
import type { Registration } from '../host/host-contract.ts'
import type { InlineInput } from '../protocol/inline-test.ts'
import { Problem } from '../protocol/problem.ts'
import type { Fields } from '../protocol/fields.ts'
import type { PlainCall } from '../transcript/plain-lines.ts'
import { editResult, readResult, writeResult } from '../world/sample/tool-results.ts'

/** The test's file, where the mod finds it. It has no `text` when it is only a path. */
export type PlacedFile = { path: string; text?: string }

/** The tools that an input may mean, likeliest first, by the first of these fields that it sets. */
const LIKELY_TOOLS: [keyof InlineInput, string[]][] = [
  ['command', ['Bash', 'PowerShell', 'Monitor']],
  ['old', ['Edit']],
  ['content', ['Write', 'Edit', 'NotebookEdit']],
  ['offset', ['Read']],
  ['limit', ['Read']],
  ['file', ['Read', 'Edit', 'Write', 'NotebookEdit']],
  ['output', ['Bash']],
  ['error', ['Bash']],
]

/** A matcher settles which of the likely tools is meant. */
function inferTool(input: InlineInput, registrations: Registration[]): string {
  const named = registrations.map(({ matcher = {} }) => matcher).flatMap(each => each.tool ?? each.tool_name ?? [])
  const likely = LIKELY_TOOLS.find(([field]) => input[field] !== undefined)?.[1] ?? []
  const isNamed = (tool: string): boolean => matches({ tool: named }, '', 'tool.call', { tool })
  const tool = likely.find(isNamed) ?? likely[0] ?? (new Set(named).size === 1 ? named[0] : undefined)
  if (typeof tool === 'string') return tool
  throw new Problem('The tool of this test cannot be told from its input.', { fix: "Name it, as in tool: 'WebFetch'." })
}

function argumentsOf(tool: string, input: InlineInput, file: PlacedFile | undefined): Fields {
  const { content, old, offset, limit, prompt } = input
  const command = file ? input.command?.replaceAll('{file}', () => file.path) : input.command
  const path = file?.path
  const own: Record<string, Fields> = {
    Read: { file_path: path, offset, limit },
    Write: { file_path: path, content: content ?? '' },
    Edit: { file_path: path, old_string: old ?? '', new_string: content ?? '' },
    NotebookEdit: { notebook_path: path, new_source: content ?? '' },
    Grep: { path },
    Glob: { path },
    Agent: { prompt, description: prompt?.slice(0, 40) },
  }
  const general = command === undefined ? { file_path: path, content, offset, limit, prompt } : { command }
  const made = Object.hasOwn(own, tool) ? own[tool] : general
  return JSON.parse(JSON.stringify({ ...made, ...input.toolInput })) as Fields
}

/** A hook that looks at a file tool's result finds the record that the real tool makes. */
function resultOf(tool: string, given: Fields, text: string): Pick<PlainCall, 'result' | 'output'> {
  const path = String(given.file_path)
  if (tool === 'Read') return readResult(path, text)
  if (tool === 'Write') return writeResult(path, String(given.content))
  const [from, to] = [String(given.old_string), String(given.new_string)]
  return tool === 'Edit' ? editResult(path, text || from, from, to) : {}
}

export function toolCallOf(input: InlineInput, file: PlacedFile | undefined, hooks: Registration[]): PlainCall {
  const tool = input.tool ?? inferTool(input, hooks)
  const given = argumentsOf(tool, input, file)
  const { output, error } = input
  if (error !== undefined) return { tool, input: given, error }
  const made = resultOf(tool, given, (tool === 'Read' ? output : undefined) ?? file?.text ?? '')
  return { tool, input: given, ...made, ...(output !== undefined && { output }) }
}
