import type { FloorCall } from '../../host/host-contract.ts'
import type { Fields } from '../../protocol/fields.ts'
import { matchesUrl } from '../../protocol/url-pattern.ts'
import { asNumber, asString } from '../../transcript/fields.ts'
import { resolvePath } from '../files/create-files.ts'
import { isWithin } from '../files/file-tree.ts'
import type { Parts } from '../player/parts.ts'
import { applyTaskCall } from '../player/tool-effects.ts'
import { READ_ONLY_TOOLS } from '../player/tool-player.ts'
import { editResult, readResult, writeResult } from '../sample/tool-results.ts'
import { type Answers, asValues, callFailure } from '../setting.ts'
import type { Settings } from '../settings.ts'
import type { Registry } from '../player/registry.ts'

type Tool = (input: Fields, call: FloorCall) => Fields | Promise<Fields>

const failed = (text: string): Fields => ({ result: `Error: ${text}`, text, isError: true })
const answered = ({ result, output = JSON.stringify(result) }: { result: unknown; output?: string }): Fields => ({
  result,
  text: output,
})

function text(input: Fields, name: string): string {
  const value = asString(input[name])
  if (value === undefined) throw new Error(`${name} must be a string.`)
  return value
}

/** Claude Code's own tools, over the world's files and processes. Those that write do so in memory. */
function imitateTools({ setting, conversation: { tasks }, files }: Parts, run: Answers[string] | undefined) {
  const pathOf = (input: Fields): string => resolvePath(setting.cwd, text(input, 'file_path'))

  function contentAt(path: string): string {
    const content = files.text(path)
    if (content === undefined) throw new Error(`There is no file at ${path}.`)
    return content
  }

  function changeTask(tool: string, input: Fields, result: Fields): Fields {
    applyTaskCall(tasks, { tool, input, outcome: { id: '', text: '', isError: false, isInterrupted: false, result } })
    return answered({ result })
  }

  return new Map<unknown, Tool>(
    Object.entries<Tool>({
      Bash: async (input, call) => {
        const ran = await run?.({ argv: ['bash', '-c', text(input, 'command')] }, { ...call, event: 'process.run' })
        const { exitCode, stdout, stderr } = (ran as { value: Fields }).value
        const output = [stdout, stderr].join('').trimEnd()
        const result = { stdout: output, stderr: '', interrupted: false, isImage: false, noOutputExpected: false }
        return exitCode === 0
          ? answered({ result, output })
          : failed(`Exit code ${String(exitCode)}\n${output}`.trimEnd())
      },
      Read: input =>
        answered(
          readResult(text(input, 'file_path'), contentAt(pathOf(input)), asNumber(input.offset), asNumber(input.limit)),
        ),
      Write: input => {
        const [path, content] = [pathOf(input), text(input, 'content')]
        const written = writeResult(path, content, files.text(path))
        files.write(path, Buffer.from(content))
        return answered(written)
      },
      Edit: input => {
        const [path, from, to] = [pathOf(input), text(input, 'old_string'), text(input, 'new_string')]
        const original = contentAt(path)
        const count = original.split(from).length - 1
        const isAll = input.replace_all === true
        if (count === 0 || (count > 1 && !isAll)) return failed(`old_string is in ${path} ${count} times.`)
        files.write(path, Buffer.from(original.replaceAll(from, () => to)))
        const { result, output } = editResult(path, original, from, to, isAll)
        return answered({ result: { ...result, contentNotInModelContext: true }, output })
      },
      TaskCreate: input =>
        changeTask('TaskCreate', input, { task: { id: String(tasks.size + 1), subject: input.subject } }),
      TaskUpdate: input =>
        changeTask('TaskUpdate', input, { success: true, taskId: input.taskId, updatedFields: ['status'] }),
      TaskGet: ({ taskId }) => answered({ result: { task: tasks.get(String(taskId)) ?? null } }),
      TaskList: () => answered({ result: { tasks: [...tasks.values()] } }),
    }),
  )
}

/** A rule is a tool's name, or `Bash(command)`, where `*` stands for anything and a last `:*` for any further words. */
function covers(rule: string, tool: string, { command }: Fields): boolean {
  const [, name, pattern] = /^([^(]*)(?:\((.*)\))?$/s.exec(rule) ?? []
  if (name !== tool || pattern === undefined) return name === tool
  const forms = pattern.endsWith(':*') ? [pattern.slice(0, -2), `${pattern.slice(0, -2)} *`] : [pattern]
  return typeof command === 'string' && forms.some(form => matchesUrl(form, command))
}

/** The tool calls that a mod makes itself. `others` answer `process.run` and `mcp.call`. */
export function toolCalls(parts: Parts, registry: Registry, settings: Settings, others: Answers): Answers {
  const { setting, conversation } = parts
  const tools = imitateTools(parts, others['process.run'])

  function requireTool(tool: unknown, call: FloorCall): void {
    if (call.plugin !== undefined && !registry.hasTool(String(tool))) {
      throw callFailure(call, String(tool), 'failed: the session has no such tool')
    }
  }

  /** An `mcp` fixture answers a server's tool. With none, `mcp.call` offers one, and the session lacks the tool. */
  function serverTool(name: string): Tool | undefined {
    const [, server, tool] = /^mcp__(.+?)__(.+)$/.exec(name) ?? []
    if (server === undefined || registry.tools().some(own => own.name === name)) return undefined
    return async (_, call) => {
      const replied = await others['mcp.call']?.({ server, tool }, call)
      const { content, isError } = (replied as { value: { content: [{ text: string }]; isError: boolean } }).value
      return isError ? failed(content[0].text) : answered({ result: content, output: content[0].text })
    }
  }

  async function callTool({ tool, tool_use_id: _id, ...input }: Fields, call: FloorCall): Promise<Fields> {
    const imitation = tools.get(tool) ?? (call.plugin === undefined ? undefined : serverTool(String(tool)))
    if (!imitation)
      setting.log('world', 'warn', `The ${String(tool)} tool is not imitated, so the mod's call to it fails.`)
    try {
      if (imitation) return await imitation(input, call)
      throw new Error(`${String(tool)} is not available in this session.`)
    } catch (error) {
      requireTool(tool, call)
      return failed((error as Error).message)
    }
  }

  function decide(tool: string, input: Fields): Fields {
    const rules = settings.permissionRules().filter(({ rule }) => covers(rule, tool, input))
    const [strictest] = ['deny', 'ask', 'allow'].flatMap(one => rules.filter(({ behavior }) => behavior === one))
    if (strictest) {
      const { behavior: decision, rule } = strictest
      return { decision, ...(decision !== 'allow' && { reason: `The settings have the rule ${rule}.` }), rule }
    }
    const isInProject = isWithin(resolvePath(setting.cwd, String(input.file_path)), resolvePath(setting.cwd, '.'))
    return tool === 'Read' && isInProject
      ? { decision: 'allow' }
      : { decision: 'ask', reason: `No rule allows ${tool}.` }
  }

  /** What the host needs to raise the events round a mod's own call. One that no rule speaks of is let through. */
  function gateOf(tool: string, input: Fields): Fields {
    const isQuestion = tool === 'AskUserQuestion'
    const decided = decide(tool, input)
    return {
      envelope: conversation.classic('PreToolUse'),
      ruling: decided.rule ? decided : { decision: isQuestion ? 'ask' : 'allow' },
      ...((isQuestion || READ_ONLY_TOOLS.test(tool)) && { isReadOnly: true }),
    }
  }

  return {
    'tool.gate': ({ tool, input }) => (registry.hasTool(String(tool)) ? gateOf(String(tool), input as Fields) : {}),
    'tool.call': callTool,
    'tool.run': callTool,
    'tool.check': ({ tool, input }, call) => {
      requireTool(tool, call)
      return setting.permission ? { decision: setting.permission } : decide(String(tool), input as Fields)
    },
    // The host goes on to raise `tool.call`, unless this refuses.
    ...asValues({
      'agent.call': ({ tool, agentId }) => {
        if (agentId !== undefined && !conversation.agents.has(String(agentId))) {
          return { deny: `the session has no agent ${String(agentId)}` }
        }
        return registry.hasTool(String(tool)) ? undefined : { deny: `the agent has no tool ${String(tool)}` }
      },
    }),
  }
}
