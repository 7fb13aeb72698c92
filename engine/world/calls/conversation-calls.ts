import type { FloorCall } from '../../host/host-contract.ts'
import type { Message, Origin } from '../../transcript/entry.ts'
import { asBlocks, asFields, asString, type Fields, textOf } from '../../transcript/fields.ts'
import { resolvePath } from '../files/create-files.ts'
import type { Director } from '../player/director.ts'
import type { Stage } from '../player/stage.ts'
import { applyTaskCall } from '../player/tool-effects.ts'
import { readResult } from '../sample/tool-results.ts'
import { type Answers, asValues } from '../setting.ts'

/** What a mod adds to the conversation itself: prompts, rows, subagents and tool calls. `run` answers `process.run`. */
export function conversationCalls(stage: Stage, director: Director, run: Answers[string] | undefined): Answers {
  const { setting, conversation, files } = stage
  const { tasks } = conversation
  const failed = (text: string): Fields => ({ isError: true, result: `Error: ${text}`, text })
  const answered = (result: unknown, text = JSON.stringify(result)): Fields => ({ result, text })

  function changeTask(tool: string, input: Fields, result: Fields): Fields {
    applyTaskCall(tasks, { tool, input, outcome: { id: '', text: '', isError: false, isInterrupted: false, result } })
    return answered(result)
  }

  const tools: Record<string, (input: Fields, call: FloorCall) => Fields | Promise<Fields>> = {
    Bash: async ({ command }, call) => {
      const ran = await run?.({ argv: ['bash', '-c', command] }, { ...call, event: 'process.run' })
      const { exitCode, stdout, stderr } = asFields(asFields(ran).value)
      const text = [stdout, stderr].join('').trimEnd()
      return exitCode === 0
        ? answered({ stdout, stderr, interrupted: false }, text)
        : failed(`Exit code ${String(exitCode)}\n${text}`)
    },
    Read: ({ file_path }) => {
      const path = resolvePath(setting.cwd, String(file_path))
      const content = files.text(path)
      if (content === undefined) return failed(`${path} does not exist.`)
      const { result, output } = readResult(path, content)
      return answered(result, output)
    },
    TaskCreate: input =>
      changeTask('TaskCreate', input, { task: { id: String(tasks.size + 1), subject: input.subject } }),
    TaskUpdate: input =>
      changeTask('TaskUpdate', input, { success: true, taskId: input.taskId, updatedFields: ['status'] }),
    TaskGet: ({ taskId }) => answered({ task: tasks.get(String(taskId)) ?? null }),
    TaskList: () => answered({ tasks: [...tasks.values()] }),
  }

  async function callTool(given: Fields, call: FloorCall): Promise<Fields> {
    const { tool, tool_use_id: _id, ...input } = given
    const name = String(tool)
    if (!Object.hasOwn(tools, name)) {
      setting.log('world', 'warn', `The ${name} tool is not imitated, so the mod's call to it fails.`)
      return failed(`${name} is not available in this session.`)
    }
    try {
      return (await tools[name]?.(input, call)) ?? {}
    } catch (error) {
      return failed((error as Error).message)
    }
  }

  return {
    'tool.call': callTool,
    'tool.run': callTool,
    ...asValues({ 'agent.call': ({ tool, input }, call) => callTool({ ...asFields(input), tool }, call) }),
    'prompt.submit': ({ text, origin }, { plugin }) => {
      const from = (origin ?? (plugin ? { kind: 'plugin', name: plugin } : { kind: 'composer' })) as Origin
      if (plugin !== undefined) director.enqueue(String(text), from)
      return { text, origin: from }
    },
    'session.append': input => {
      const given = asFields(input.message)
      const message = { type: 'user', ...given, content: asBlocks(given.content) } as Message
      const uuid = asString(input.uuid) ?? conversation.mintId()
      conversation.history.add({ uuid, message, saved: JSON.stringify({ type: message.type, uuid, message }) })
      const text = textOf(message.content)
      if (message.type === 'system' && text !== '') conversation.rows.add('InfoNotice', uuid, { text, command: null })
      setting.options.onChange()
      return { message, uuid }
    },
    'agent.spawn': ({ description, subagentType, model }, { plugin }) => {
      const agentId = `a${conversation.mintId().replaceAll('-', '').slice(0, 16)}`
      conversation.agentFor({
        agentId,
        description: asString(description),
        type: asString(subagentType),
        spawnedBy: plugin,
      })
      return { model: model ?? conversation.ledger.model, agentId }
    },
  }
}
