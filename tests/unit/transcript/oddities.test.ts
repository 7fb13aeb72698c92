import { join } from 'node:path'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { makeFolder } from '../../support/cli.ts'
import { openWorld } from '../../support/world.ts'

const time = seconds => new Date(Date.UTC(2026, 2, 1, 10, 0, seconds)).toISOString()
const user = (content, more = {}) => ({ type: 'user', message: { role: 'user', content }, ...more })
const reply = (id, block, { usage, stop = 'end_turn', model = 'claude-opus-5-6', ...more } = {}) => ({
  type: 'assistant',
  message: {
    id,
    model,
    content: [typeof block === 'string' ? { type: 'text', text: block } : block],
    stop_reason: stop,
    usage,
  },
  ...more,
})
const use = (message, id, name = 'Bash', input = { command: id }) =>
  reply(message, { type: 'tool_use', id, name, input }, { stop: 'tool_use' })
const result = (id, content, more = {}) => user([{ type: 'tool_result', tool_use_id: id, content }], more)

/** Lines follow one another, a second apart, unless they say otherwise. */
const save = lines =>
  lines
    .map((line, index) => ({
      uuid: `u${index}`,
      parentUuid: index ? `u${index - 1}` : null,
      timestamp: time(index),
      ...line,
    }))
    .map(line => `${JSON.stringify(line)}\n`)
    .join('')

async function replayText(text, files = {}) {
  const opened = await openWorld({ transcript: join(makeFolder({ 'talk.jsonl': text, ...files }), 'talk.jsonl') })
  const prompts = opened.inputs('prompt.submit').map(({ text }) => text)
  const results = name => opened.played.filter(({ event }) => event === name).map(({ result }) => result)
  return { ...opened, prompts, results, warnings: opened.log.map(({ text }) => text) }
}
const replay = (lines, files) => replayText(save(lines), files)
const HELLO = [user('hello'), reply('m1', 'hi')]

test('a time with no zone is UTC, whatever the zone of the machine', async () => {
  vi.stubEnv('TZ', 'Asia/Seoul')
  onTestFinished(() => vi.unstubAllEnvs())
  const { played } = await replay([user('hello', { timestamp: '2026-03-01T10:00:00' }), reply('m1', 'hi')])
  expect(played[0].now).toBe(Date.parse(time(0)))
})

describe('replies', () => {
  test('lines of one message are one step, whose usage counts once and takes the largest output', async () => {
    const usage = output_tokens => ({ usage: { input_tokens: 10, output_tokens } })
    const { inputs } = await replay([
      user('go'),
      reply('m1', 'a', usage(2)),
      reply('m1', 'b', usage(90)),
      reply('m1', 'c', usage(40)),
    ])
    expect(inputs('turn.step')).toHaveLength(1)
    expect(inputs('turn.complete')).toMatchObject([{ answer: 'abc', usage: { input_tokens: 10, output_tokens: 90 } }])
  })

  test('requestId is not needed, and does not join two messages', async () => {
    const { inputs } = await replay([
      user('go'),
      reply('m1', 'a', { requestId: 'r' }),
      reply('m2', 'b', { requestId: 'r' }),
      reply('m3', 'c'),
    ])
    expect(inputs('turn.step').map(({ index }) => index)).toEqual([0, 1, 2])
  })

  test('an API error ends the turn as failed, and a synthetic reply is no step', async () => {
    const synthetic = { model: '<synthetic>', usage: { output_tokens: 5 } }
    const { inputs } = await replay([
      user('go'),
      reply('e', 'API Error', { ...synthetic, isApiErrorMessage: true }),
      reply('s', 'Nothing.', synthetic),
    ])
    expect(inputs('turn.step')).toEqual([])
    expect(inputs('turn.complete')).toEqual([expect.objectContaining({ reason: 'error', isAborted: false })])
    expect(inputs('turn.complete')[0]).not.toHaveProperty('usage')
  })

  test('an interruption marker aborts the turn and is no prompt', async () => {
    const { inputs, prompts } = await replay([
      user('go'),
      reply('m1', 'Well', { stop: null }),
      user('[Request interrupted by user]'),
    ])
    expect(prompts).toEqual(['go'])
    expect(inputs('turn.complete')).toMatchObject([{ reason: 'aborted', isAborted: true, answer: 'Well' }])
  })
})

describe('tool calls', () => {
  test('parallel calls pair with their results by id, however late and whatever their parents', async () => {
    const { played, warnings } = await replay([
      user('go'),
      use('m1', 'a'),
      use('m1', 'b'),
      result('b', 'second'),
      result('a', 'first', { parentUuid: 'u1', timestamp: time(400) }),
      reply('m2', 'done', { timestamp: time(401) }),
    ])
    const calls = played.filter(({ event }) => event === 'tool.call')
    expect(calls.map(({ input, result, now }) => [input.tool_use_id, result.text, now])).toEqual([
      ['b', 'second', Date.parse(time(3))],
      ['a', 'first', Date.parse(time(400))],
    ])
    expect(warnings).toEqual([])
  })

  test('a call with no result ends as an error, and aborts its turn', async () => {
    const { results, inputs } = await replay([user('go'), use('m1', 'a')])
    expect(results('tool.call')).toMatchObject([{ isError: true }])
    expect(inputs('turn.complete')).toMatchObject([{ reason: 'aborted' }])
  })

  test.each([
    ['output saved aside', { stdout: 'start', persistedOutputPath: '/elsewhere/out.txt' }],
    ['a bare list of MCP blocks', [{ type: 'text', text: 'found' }]],
    ['terminal escapes', { stdout: '\u001b[32mok\u001b[0m' }],
    ['content that the visible row lacks', { stdout: 'a secret that a mod hid' }],
  ])('a result with %s is passed on as it is', async (_, toolUseResult) => {
    const { results } = await replay([
      user('go'),
      use('m1', 'a'),
      result('a', [{ type: 'text', text: 'seen' }], { toolUseResult }),
    ])
    expect(results('tool.call')).toEqual([{ ref: 1, result: toolUseResult, text: 'seen' }])
  })
})

describe('prompts', () => {
  test('most user lines are not prompts', async () => {
    const notes = ['bash-input', 'bash-stdout', 'user-memory-input', 'local-command-stdout'].map(tag =>
      user(`<${tag}>x</${tag}>`),
    )
    const command = user(
      '<command-message>review</command-message><command-name>/review</command-name><command-args>12</command-args>',
    )
    const { inputs } = await replay([
      ...notes,
      user('hidden', { isMeta: true }),
      command,
      user('<task-notification>done</task-notification>'),
    ])
    expect(inputs('command.run')).toMatchObject([{ command: 'review', args: '12' }])
    expect(inputs('prompt.submit')).toMatchObject([{ origin: { kind: 'task-notification' } }])
  })

  test('a command that expands to a prompt has a turn', async () => {
    const { inputs } = await replay([
      user('<command-name>/review</command-name>'),
      user('Review it', { isMeta: true }),
      reply('m1', 'Fine'),
    ])
    expect(inputs('turn.complete')).toMatchObject([{ answer: 'Fine', reason: 'answer' }])
  })

  test('editor context and pasted content stay in the text', async () => {
    const blocks = ['<ide_selection>let a</ide_selection>', 'Explain <pasted_content>b</pasted_content>']
    const { prompts } = await replay([user([...blocks.map(text => ({ type: 'text', text })), { type: 'image' }])])
    expect(prompts).toEqual([blocks.join('\n')])
  })

  test('a mid-turn prompt that is written twice is heard once, in its turn', async () => {
    const removal = { type: 'queue-operation', operation: 'remove', content: 'also this', uuid: undefined }
    const queued = {
      type: 'attachment',
      attachment: { type: 'queued_command', prompt: [{ type: 'text', text: 'also this' }] },
    }
    const { inputs, prompts } = await replay([
      user('go'),
      use('m1', 'a'),
      result('a', ''),
      removal,
      queued,
      { ...removal, content: null },
      reply('m2', 'ok'),
    ])
    expect(prompts).toEqual(['go', 'also this'])
    expect(inputs('turn.start')).toMatchObject([{ turnId: inputs('prompt.submit')[1].turnId }])
  })
})

describe('the tree of lines', () => {
  test('a repeated line counts once', async () => {
    const { prompts, warnings } = await replay([
      ...HELLO,
      user('hello', { uuid: 'u0' }),
      reply('m1', 'hi', { uuid: 'u1' }),
    ])
    expect(prompts).toEqual(['hello'])
    expect(warnings).toEqual(['Skipped lines 3, 4: the same as an earlier line.'])
  })

  test('a line that compaction wrote again under a new id counts once', async () => {
    const { prompts } = await replay([
      ...HELLO,
      user('next'),
      reply('m2', 'ok'),
      user('next', { parentUuid: 'u1', timestamp: time(2) }),
    ])
    expect(prompts).toEqual(['hello', 'next'])
  })

  test('a parent that is missing or loops makes a root', async () => {
    const { prompts } = await replay([
      user('a', { parentUuid: 'u1' }),
      reply('m1', ''),
      user('b', { parentUuid: 'gone' }),
      user('c', { parentUuid: 'u3' }),
    ])
    expect(prompts).toEqual(['a', 'b', 'c'])
  })

  test('a rewind is followed along its newer branch, and says so', async () => {
    const { prompts, warnings } = await replay([
      ...HELLO,
      user('first try'),
      reply('m2', 'no'),
      user('second try', { parentUuid: 'u1' }),
      reply('m3', 'yes'),
    ])
    expect(prompts).toEqual(['hello', 'second try'])
    expect(warnings).toEqual([expect.stringContaining('lines 3 to 4: a rewind')])
  })

  test('ignored lines keep their parent links', async () => {
    const { prompts } = await replay([
      ...HELLO,
      { type: 'progress' },
      user('first try'),
      user('second try', { parentUuid: 'u2' }),
    ])
    expect(prompts).toEqual(['hello', 'second try'])
  })

  test.each([true, undefined])(
    'a compaction joins the roots, and its summary is no prompt (flag: %s)',
    async isCompactSummary => {
      const boundary = {
        type: 'system',
        subtype: 'compact_boundary',
        parentUuid: null,
        compactMetadata: { trigger: 'auto', preTokens: 9, postTokens: 2 },
      }
      const { prompts, results, call } = await replay([
        ...HELLO,
        boundary,
        user('So far…', { isCompactSummary }),
        user('go on'),
      ])
      expect(prompts).toEqual(['hello', 'go on'])
      expect(results('session.compact')).toMatchObject([
        { messages: [{ text: 'So far…' }], tokensBefore: 9, tokensAfter: 2 },
      ])
      expect((await call('session.messages', { as: 'api' }))[0].content.map(({ text }) => text)).toEqual([
        'So far…',
        'go on',
      ])
    },
  )

  const spawn = use('m1', 'a', 'Agent', { prompt: 'look', description: 'Look round', subagent_type: 'Explore' })
  const side = agentId => [
    user('look', { isSidechain: true, agentId, parentUuid: null, uuid: 's1', timestamp: time(2) }),
    reply('s', 'seen', { isSidechain: true, agentId, parentUuid: 's1', uuid: 's2', timestamp: time(3) }),
  ]
  const after = result('a', 'seen', { timestamp: time(9) })

  test.each([
    ['in its own file', [user('go'), spawn, after], { 'talk/subagents/agent-x.jsonl': save(side('x')) }],
    ['in the main file', [user('go'), spawn, ...side('x'), after], {}],
    ['in both', [user('go'), spawn, ...side('x'), after], { 'talk/subagents/agent-x.jsonl': save(side('x')) }],
    ['with no id', [user('go'), spawn, ...side(undefined), after], {}],
  ])('a sidechain %s plays once, inside the call that spawned it', async (_, lines, files) => {
    const { played, prompts, call, inputs } = await replay(lines, files)
    expect(inputs('turn.start').map(({ text }) => text)).toEqual(['go', 'look'])
    const order = played
      .filter(({ event }) => /^(agent\.|tool\.call|turn\.complete)/.test(event))
      .map(({ event }) => event)
    expect(order).toEqual(['agent.spawn', 'turn.complete', 'agent.report', 'tool.call', 'turn.complete'])
    expect(prompts).toEqual(['go'])
    expect(await call('agent.list')).toMatchObject([
      { type: 'Explore', description: 'Look round', status: 'completed' },
    ])
  })
})

describe('files as they are saved', () => {
  const clean = save([user('안녕 🛒'), reply('m1', 'hi')])

  test.each([
    ['a byte order mark', `\ufeff${clean}`, []],
    ['CRLF', clean.replaceAll('\n', '\r\n'), []],
    ['blank lines', `\n${clean.replaceAll('\n', '\n  \n')}`, []],
    ['no last newline', clean.trimEnd(), []],
    ['a title with no envelope', `{"type":"summary","summary":"Hello","leafUuid":"u1"}\n${clean}`, []],
    ['a torn last line', `${clean}{"type":"user","mess`, ['Skipped line 3: the last line is cut short.']],
    ['a torn first line', `age":{}}\n${clean}`, ['Skipped line 1: not a JSON object with a type.']],
    [
      'an unknown type',
      `${clean}{"type":"hologram"}\n`,
      ['Skipped line 3: a type of line that modstage does not know.'],
    ],
  ])('%s', async (_, text, expected) => {
    const { prompts, inputs, warnings } = await replayText(text)
    expect(prompts).toEqual(['안녕 🛒'])
    expect(inputs('turn.complete')).toMatchObject([{ answer: 'hi' }])
    expect(warnings).toEqual(expected)
  })

  test('a line of over 4 MiB, with characters across the ends of its chunks', async () => {
    const text = '가'.repeat(1_600_000)
    const { results } = await replay([user('go'), use('m1', 'a'), result('a', text)])
    expect(results('tool.call')[0].text === text).toBe(true)
  })

  test.each(
    [
      ['prose', '\n\n# Notes\nnot JSON\n', 3, /line 3 is not a JSON object/],
      ['indented JSON', JSON.stringify(HELLO, null, 2), 1, /line 1 is not a JSON object/],
      ['other JSON Lines', '{"type":"click"}\n{"type":"key"}\n', 1, /user or assistant message/],
      ['nothing', '', 1, /empty/],
      ['UTF-16', Buffer.from(`\ufeff${clean}`, 'utf16le'), 1, /UTF-16/],
      [
        'a line past the limit',
        Buffer.concat([Buffer.from(clean), Buffer.alloc(64 * 2 ** 20 + 1, 'x'), Buffer.from('\n')]),
        3,
        /longer than 64 MB/,
      ],
    ].map(([name, text, line, message]) => ({ name, text: () => text, line, message })),
  )('$name is refused by line number', async ({ text, line, message }) => {
    await expect(replayText(text())).rejects.toMatchObject({
      name: 'Problem',
      place: { line },
      message: expect.stringMatching(message),
    })
  })
})
