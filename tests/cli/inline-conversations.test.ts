import { describe } from 'vitest'
import { ALLOW, BLOCK, inlineCases, twins } from '../support/inline.ts'

describe('a gate on the end of a turn', () => {
  const source = `export const register = on => {
  on('classic.Stop', async ($, e, next) => {
    const { result } = await $.tool.call({ tool: 'TaskList' })
    const open = result.tasks.filter(task => task.status !== 'completed')
    if (open.length > 0) return { block: 'Finish ' + open[0].subject }
    if ((await $.fs.read(e.transcript_path)).includes('ModuleNotFoundError')) return { block: 'The suite did not run' }
    const uses = (await $.session.messages()).flatMap(message => message.toolUses)
    return JSON.stringify(uses).includes('pytest') ? next(e) : { block: 'Run the suite' }
  })
}`
  const [ask, run] = ["{ user: 'run the suite' }", "tool: 'Bash', input: { command: 'uv run pytest' }"]
  const raw = {
    type: 'assistant',
    message: {
      role: 'assistant',
      content: [{ type: 'tool_use', id: 't1', name: 'Bash', input: { command: 'pytest' } }],
    },
  }
  const result = {
    type: 'user',
    message: { role: 'user', content: [{ type: 'tool_result', tool_use_id: 't1', content: 'ok' }] },
  }
  inlineCases(
    source,
    [
      ...twins(
        'a conversation that ran the suite',
        `{ transcript: [${ask}, { ${run} }] }`,
        ALLOW,
        BLOCK,
        /let it through/,
      ),
      ...twins(
        'one that did not',
        `{ transcript: [${ask}, { assistant: 'No.' }] }`,
        `${BLOCK}, pattern: /Run the/`,
        ALLOW,
        /Run the suite/,
      ),
      ...twins(
        'a call with its error',
        `{ transcript: [${ask}, { ${run}, error: 'ModuleNotFoundError' }] }`,
        `${BLOCK}, pattern: /did not run/`,
        ALLOW,
        /did not run/,
      ),
      ...twins(
        'raw lines mixed in',
        `{ transcript: [${ask}, ${JSON.stringify(raw)}, '${JSON.stringify(result)}'] }`,
        ALLOW,
        BLOCK,
        /let it through/,
      ),
      ...twins(
        'tasks',
        `{ tasks: [{ subject: 'docs', status: 'completed' }, 'tests'], transcript: [{ ${run} }] }`,
        `${BLOCK}, pattern: /Finish tests/`,
        ALLOW,
        /Finish/,
      ),
      ...twins(
        'the event by name',
        `{ event: 'classic.Stop', transcript: [${ask}, { ${run} }] }`,
        ALLOW,
        BLOCK,
        /let it through/,
      ),
      ...twins('a transcript in a file', "{ transcript: './ran.jsonl' }", ALLOW, BLOCK, /let it through/),
    ],
    { 'hooks/ran.jsonl': [raw, result].map(line => JSON.stringify(line)).join('\n') },
  )
})
