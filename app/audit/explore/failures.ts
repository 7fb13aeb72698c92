import { fieldsOf, parsedJson } from '../../../engine/protocol/fields.ts'
import type { WorldFixture } from '../../../engine/protocol/world-fixture.ts'
import { quote, withoutFigures } from '../flaw.ts'
import type { OutsideCall } from '../watch.ts'

/** One way for a call to fail: in words that follow "When", and as the fixture that makes it so. */
export type Failure = { words: string; world: WorldFixture }

/** Calls that share an `id` differ only in their data. */
export type Failures = { id: string; failures: Failure[] }

const CUT_SHORT = '{"items": [{"id'
const isJson = (text: unknown): boolean => typeof text === 'string' && parsedJson(text) !== undefined

function ways<Reply>(
  subject: string,
  id: string,
  replies: Record<string, Reply | false>,
  world: (reply: Reply) => WorldFixture,
): Failures {
  const failures = Object.entries(replies).flatMap(([how, reply]) =>
    reply === false ? [] : { words: `${subject} ${how}`, world: world(reply) },
  )
  return { id: withoutFigures(id), failures }
}

function ofProcess({ event, input, answer }: OutsideCall): Failures {
  const argv = [input.argv].flat().map(String)
  const replies = {
    'is not installed': { error: 'ENOENT' },
    'exits with 1': { exitCode: 1, stderr: 'error: something went wrong\n' },
    'times out': event === 'process.run' && { error: 'ETIMEDOUT' },
    'prints nothing': answer?.stdout !== '' && { stdout: '' },
    'prints malformed JSON': isJson(answer?.stdout) && { stdout: CUT_SHORT },
  }
  return ways(quote(argv.join(' ')), argv.slice(0, 3).join(' '), replies, reply => ({ process: [{ argv, ...reply }] }))
}

function ofRequest({ input, answer }: OutsideCall): Failures {
  const url = String(input.url)
  const method = String(fieldsOf(input.init).method ?? 'GET').toUpperCase()
  const replies = {
    'answers HTTP 500': { status: 500, body: 'Internal Server Error' },
    'times out': { error: 'ETIMEDOUT' },
    'answers with nothing': { body: '' },
    'answers malformed JSON': isJson(answer?.text) && { body: CUT_SHORT },
  }
  return ways(quote(url), `${method} ${url.split('?')[0]}`, replies, reply => ({ http: [{ url, method, ...reply }] }))
}

function ofTool({ input }: OutsideCall): Failures {
  const [server, tool] = [String(input.server), String(input.tool)]
  const replies = {
    'is not connected': { error: 'ECONNREFUSED' },
    'answers with an error': { isError: true, text: 'Something went wrong' },
    'answers with nothing': { text: '' },
  }
  return ways(`the MCP tool ${quote(tool)}`, `${server} ${tool}`, replies, reply => ({
    mcp: [{ server, tool, ...reply }],
  }))
}

function ofModel({ input: { prompt }, answer }: OutsideCall): Failures {
  const match = typeof prompt === 'string' ? /[^\n]{1,30}/.exec(prompt.trim())?.[0] : undefined
  const replies = {
    'answers HTTP 500': { status: 500 },
    'answers with nothing': { text: '' },
    'answers malformed JSON': isJson(answer?.text) && { text: CUT_SHORT },
  }
  return ways('the model', `model ${match}`, replies, reply => ({ model: [{ match, ...reply }] }))
}

export function failuresOf(call: OutsideCall): Failures {
  if (call.event.startsWith('process.')) return ofProcess(call)
  if (call.event.startsWith('model.')) return ofModel(call)
  return call.event === 'http.fetch' ? ofRequest(call) : ofTool(call)
}
