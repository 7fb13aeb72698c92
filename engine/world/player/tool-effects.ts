import type { ToolOutcome } from '../../transcript/entry.ts'
import { type Fields, fieldsOf } from '../../protocol/fields.ts'
import { asString } from '../../transcript/fields.ts'
import { resolvePath } from '../files/create-files.ts'
import type { Parts } from './parts.ts'

const MAX_KEPT_FILES = 500
const MAX_KEPT_CHARACTERS = 2 ** 17

type Ran = { tool: string; input: Fields; outcome: ToolOutcome }

/** A file's text after the call, where the recording shows all of it. */
function textAfter({ tool, input, outcome }: Ran, before: string | undefined): string | undefined {
  const result = fieldsOf(outcome.result)
  const file = fieldsOf(result.file)
  if (tool === 'Write') return asString(input.content)
  if (tool === 'Read') return file.numLines === file.totalLines ? asString(file.content) : undefined
  const original = asString(result.originalFile) ?? before
  const [from, to] = [asString(input.old_string), asString(input.new_string)]
  if (tool !== 'Edit' || original === undefined || from === undefined || to === undefined) return undefined
  return input.replace_all ? original.replaceAll(from, () => to) : original.replace(from, () => to)
}

/** Keeps the files in memory in step with a recording. Nothing is run, and a real folder is shown as it is. */
export function createFileEffects({ setting, files }: Parts): (ran: Ran) => void {
  const kept = new Set<string>()
  return ran => {
    const name = asString(ran.input.file_path)
    if (name === undefined || ran.outcome.isError) return
    const path = resolvePath(setting.cwd, name)
    if (files.mountOf(path) || (kept.size >= MAX_KEPT_FILES && !kept.has(path))) return
    try {
      const before = files.text(path)
      const text = textAfter(ran, before)
      if (text === undefined || text === before || text.length > MAX_KEPT_CHARACTERS) return
      files.write(path, Buffer.from(text), ran.tool === 'Read')
      kept.add(path)
    } catch {
      // The recording's machine had a file where this world has a folder. The result is replayed all the same.
    }
  }
}

/** Updates the task list, and gives the classic event that the change raises. */
export function applyTaskCall(tasks: Map<string, Fields>, { tool, input, outcome }: Ran): [string, Fields] | undefined {
  if (outcome.isError || (tool !== 'TaskCreate' && tool !== 'TaskUpdate')) return undefined
  const { taskId, ...changes } = input
  const id = asString(fieldsOf(fieldsOf(outcome.result).task).id ?? taskId) ?? String(tasks.size + 1)
  const task: Fields = { id, status: 'pending', blockedBy: [], ...tasks.get(id), ...changes }
  if (task.status === 'deleted') tasks.delete(id)
  else tasks.set(id, task)
  const event = tool === 'TaskCreate' ? 'TaskCreated' : input.status === 'completed' ? 'TaskCompleted' : undefined
  return event && [event, { task_id: id, task_subject: task.subject, task_description: task.description }]
}
