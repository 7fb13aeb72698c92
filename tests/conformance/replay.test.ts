import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { fixture, jsonLines } from '../support/cli.ts'
import { openWorld, rest } from '../support/world.ts'

const read = name => readFileSync(fixture('transcript', name), 'utf8')
const transcript = fixture('transcript', 'transcript.jsonl')
const recorded = jsonLines(read('events.jsonl'))
const answers = JSON.parse(read('answers.json'))

/** No transcript holds these. */
const UNSAVED = ['turnId', 'messageCount', 'ref', 'isReadOnly']
const without = (value, names) =>
  JSON.parse(JSON.stringify(value ?? null, (key, inner) => (names.includes(key) ? undefined : inner)))

/** Events in the order that they were raised, which `played` lists by their ends. */
async function replay() {
  const raised = []
  const opened = await openWorld({ transcript, columns: 120, steps: [{ turn: 9 }] })
  await opened.world.start({
    rest,
    settle: rest,
    runtime: () => ({
      hears: () => true,
      registrations: [],
      async raise(event, input, { floor }) {
        const heard = { event, input, chunks: [] }
        raised.push(heard)
        return (heard.result = await floor({ event, input, emit: chunk => heard.chunks.push(chunk) }))
      },
    }),
  })
  await opened.world.playToTurn(9)
  return { ...opened, raised }
}

describe('replaying the recorded session', async () => {
  const { raised, call, world, log } = await replay()
  const isCompared = ({ event }) => /^(prompt\.submit|turn\.|tool\.call|command\.run)/.test(event)
  // `/exit` left no line.
  const wanted = recorded.filter(heard => isCompared(heard) && heard.input.command !== 'exit')
  const got = raised.filter(isCompared)

  test('raises the same events in the same order, with no warning', () => {
    const label = ({ event, input }) => [event, input.agentId, input.tool, input.index].join(' ')
    expect(got.map(label)).toEqual(wanted.map(label))
    expect(log).toEqual([])
  })

  test.each(wanted.map((heard, index) => [heard.seq, heard.event, index]))(
    '%i %s has its fields',
    (_, event, index) => {
      const [want, have] = [wanted[index], got[index]]
      // The duration is saved only for a main turn that ended by itself, and is wrong for one that a notification began.
      const isTimed =
        !want.input.isAborted && !want.input.agentId && !want.input.answer?.startsWith('The subagent found')
      const unsaved = isTimed ? UNSAVED : [...UNSAVED, 'durationMs']
      expect(without(have.input, unsaved)).toEqual(without(want.input, unsaved))
      if (want.input.command === 'node test/slow.js') {
        // The mod heard the tool's own exit, and the transcript says only that it was rejected.
        expect(have.result).toMatchObject({ isError: true, result: 'User rejected tool use' })
      } else expect(without(have.result, UNSAVED)).toEqual(without(want.result, UNSAVED))
      if (event !== 'turn.step') return
      const joined = (chunks, kind) =>
        chunks.flatMap(chunk => (chunk.kind === kind ? (chunk.text ?? chunk.id ?? chunk.json) : [])).join('')
      for (const kind of ['text', 'thinking', 'tool']) expect(joined(have.chunks, kind)).toBe(joined(want.chunks, kind))
      // The saved input has the tool's defaults filled in, which the streamed one lacks.
      expect(joined(have.chunks, 'input')).toBe(want.result.toolUses.map(({ input }) => JSON.stringify(input)).join(''))
    },
  )

  test('gives each turn one id', () => {
    const shape = list => list.map(({ input }) => list.findIndex(other => other.input.turnId === input.turnId))
    expect(shape(got)).toEqual(shape(wanted))
  })

  test.each(['agent.spawn', 'agent.report', 'session.stop'])('raises %s as recorded', name => {
    const inputs = list => list.filter(({ event }) => event === name).map(({ input }) => input)
    expect(inputs(raised)).toEqual(inputs(recorded))
  })

  test('appends every saved line through its own door', () => {
    const doors = list =>
      new Map(list.flatMap(({ event, input }) => (event === 'session.append' ? [[input.uuid, input.door]] : [])))
    const have = doors(raised)
    expect(Object.fromEntries(have)).toEqual(
      Object.fromEntries([...doors(recorded)].filter(([, door]) => door !== 'queue')),
    )
  })

  test('answers $.session and $.agent as the real session did at its end', async () => {
    const real = name => answers.atEnd.calls[name].value
    expect(await call('session.turns')).toBe(real('session.turns()'))
    expect(await call('session.messages')).toEqual(real('session.messages()'))
    expect(await call('session.messages', { last: 3 })).toEqual(real('session.messages({last:3})'))
    expect(await call('session.messages', { agentId: 'ad86ec7b74ce6d1cc' })).toEqual(
      real('session.messages({agentId})'),
    )
    expect((await call('session.messages', { as: 'api' })).map(({ role }) => role)).toEqual(
      real('session.messages({as:"api"})').map(({ role }) => role),
    )
    expect((await call('session.usage')).context).toEqual(real('session.usage()').context)
    expect(await call('session.info')).toEqual(real('session.info()'))
    const untimed = ['startTime', 'at', 'tokenSamples', 'cost']
    const agents = await call('agent.list')
    expect(without(agents, untimed)).toEqual(without(real('agent.list()'), untimed))
    expect(agents[0].cost.usd).toBeCloseTo(real('agent.list()')[0].cost.usd, 9)
    expect(await call('fs.read', { path: 'src/cart.js' })).toBe(real('fs.read("src/cart.js")'))
    expect(world.inspect()).toMatchObject({ turn: 9, turns: 9, divergences: [] })
  })
})

test('$.session knows only the past, and the clock follows the lines', async () => {
  const { world, call } = await openWorld({ transcript, steps: [{ turn: 5 }] })
  expect(await call('session.messages')).toEqual([])
  await world.playToTurn(5)
  const real = name => answers.afterSubagent.calls[name].value
  expect(await call('session.messages')).toEqual(real('session.messages()'))
  expect(await call('session.turns')).toBe(real('session.turns()'))
  expect(new Date(await call('clock.now')).toISOString()).toBe('2026-12-25T09:35:21.426Z')
  const saved = await call('fs.read', { path: (await call('session.info')).transcriptPath })
  expect(saved).toContain('The subagent found one problem')
  expect(saved).not.toContain('Thanks, what is left?')
})

test('rows have the ids and props that Claude Code drew', async () => {
  const { world } = await openWorld({ transcript })
  const drawn = recorded.filter(({ event, input }) => event === 'ui.render' && input.props.isExpanded !== true)
  const rows = world
    .rows()
    .filter(({ component }) => /^(UserMessage|AssistantMessage|ToolUse|ToolResult|CommandOutput)$/.test(component))
  expect(rows.length).toBeGreaterThan(25)
  const unrecorded = []
  for (const { component, requestId, props } of rows) {
    const last = drawn.findLast(({ input }) => input.component === component && input.requestId === requestId)
    if (last) expect(without(props, [])).toEqual(without(last.input.props, ['onScreen']))
    else unrecorded.push(`${component} ${props.command ?? props.text}`)
  }
  // Known differences: Claude Code shows these two rows, but the recording has no `ui.render` for them.
  expect(unrecorded).toEqual(['UserMessage /context', 'CommandOutput compact'])
})
