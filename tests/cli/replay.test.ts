import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { fixture, jsonLines, makeMod, modstage } from '../support/cli.ts'

const TRANSCRIPT = fixture('transcript', 'transcript.jsonl')

/** A mod whose band shows `notes`, which these hooks fill. */
const noting = (hooks, files) =>
  makeMod(
    `const notes = []
    export const register = on => {
      ${hooks}
      on('ui.render', { component: 'AbovePrompt' }, ($, e) => {
        const { Text } = $.ui.resolve(e)
        return <Text>{notes.join(' ') || 'none'}</Text>
      })
    }`,
    files,
  )

test('a mod hears a recorded session, on its clock, and a torn tail is reported', async () => {
  const mod = noting(
    `let [steps, tokens] = [0, 0]
    on('turn.step', async function* ($, e, next) {
      const result = yield* next(e)
      if (!e.agentId) [steps, tokens] = [steps + 1, tokens + result.usage.output_tokens]
      return result
    })
    on('turn.complete', async ($, e, next) => {
      notes.splice(0, 9, steps, tokens, await $.session.turns(), new Date().toISOString())
      $.ui.invalidate('ui.render')
      return next(e)
    })`,
    { '대화 1.jsonl': `${readFileSync(TRANSCRIPT, 'utf8')}{"type":"us` },
  )
  const { steps, outputTokens } = JSON.parse(readFileSync(fixture('transcript', 'summary.json'), 'utf8'))
  const { stdout, stderr, code } = await modstage(['render', mod, '--transcript', join(mod, '대화 1.jsonl')])
  expect(stdout).toContain(`${steps} ${outputTokens} 14 2026-12-25T09:35:47.745Z`)
  expect(stderr).toContain('Skipped line 231: the last line is cut short.')
  expect(code).toBe(0)
})

test('a blocked call is marked, a sleeping hook is waited for, and turn steps pace the replay', async () => {
  const mod = noting(
    `on('tool.call', { tool: 'Bash' }, async ($, e, next) => {
      await $.clock.sleep(20)
      if (e.command.includes('lint')) return { deny: 'no linting' }
      notes.push((await next(e)).isError ? 'failed' : 'passed')
      $.ui.invalidate('ui.render')
      return { result: 'done' }
    })`,
    { 'paced.stories.json': { transcript: TRANSCRIPT, steps: [{ turn: 2 }, { turn: 3 }, { turn: 8 }] } },
  )
  const { stdout, stderr } = await modstage(['render', mod, '--format', 'cells'])
  expect(jsonLines(stdout).map(({ lines }) => lines[0][0].text)).toEqual(['none', 'passed', 'passed failed'])
  expect(stderr).toContain('Turn 3, line 120: Bash node test/lint.js really ran, and the mod blocks it: no linting')
})

test('a call that the mod blocked in the recording too is no divergence', async () => {
  const call = id => ({ type: 'tool_use', id, name: 'Bash', input: { command: id } })
  const failure = (id, content) => ({ type: 'tool_result', tool_use_id: id, content, is_error: true })
  const lines = [
    { type: 'user', message: { content: 'go' } },
    { type: 'assistant', message: { content: [call('stopped'), call('failed')] } },
    { type: 'user', message: { content: [failure('stopped', 'not here'), failure('failed', 'Exit code 1')] } },
  ]
  const mod = noting(`on('tool.call', () => ({ deny: 'not here' }))`, {
    'talk.jsonl': lines.map(line => JSON.stringify(line)).join('\n'),
  })
  const { stderr } = await modstage(['render', '--transcript', 'talk.jsonl'], { cwd: mod })
  expect(stderr.match(/\w+ really ran/g)).toEqual(['failed really ran'])
})

test('a mod that answers every turn with a prompt comes to rest', async () => {
  const mod = noting(
    `on('turn.complete', ($, e, next) => {
      notes.push(e.answer)
      $.ui.invalidate('ui.render')
      void $.prompt.submit({ text: 'again' })
      return next(e)
    })`,
    { 'loop.stories.json': { world: { model: ['a', 'b'] }, steps: [{ prompt: 'go' }] } },
  )
  expect((await modstage(['render', mod])).stdout.trim()).toMatch(/^a b b b b b( |$)(?!b)/)
})

test('a file that is no transcript is refused by line', async () => {
  const mod = noting('', { 'notes.jsonl': 'dear diary\ntoday\n' })
  const { stderr, code } = await modstage(['render', mod, '--transcript', join(mod, 'notes.jsonl')])
  expect(stderr).toMatch(/not a Claude Code transcript.*\n.*notes\.jsonl:1\n/)
  expect(code).toBe(1)
})

test('a prompt that a hook holds for a question gets its turn once that is answered', async () => {
  const mod = noting(
    `on('prompt.submit', async ($, e, next) => next({ ...e, text: await $.ui.ask('Which?', ['this', 'that']) }))
    on('turn.start', ($, e, next) => (notes.push(e.text), next(e)))
    on('turn.complete', ($, e, next) => (notes.push(e.answer), $.ui.invalidate('ui.render'), next(e)))`,
    { 'ask.stories.json': { world: { model: ['done'] }, steps: [{ prompt: 'go' }, { answer: 'that' }] } },
  )
  expect((await modstage(['render', mod])).stdout).toMatch(/^that done\b/)
})

test("a command's output is drawn under its plugin's name", async () => {
  const mod = noting(
    `on('session.start', async ($, e, next) => (await $.command.register({ name: 'hi', description: 'Greets' }), next(e)))
    on('command.run', { command: 'hi' }, () => ({ text: 'hello' }))`,
    { 'hi.stories.json': { site: 'CommandOutput', steps: [{ command: 'hi' }] } },
  )
  expect((await modstage(['render', mod])).stdout).toContain('sample: hello')
})

test('a hook hears a long prompt whole, and the window draws only its ends', async () => {
  const content = `first ${'word '.repeat(400_000)}last`
  const mod = noting(
    `on('prompt.submit', ($, e, next) => (notes.push(e.text.length), $.ui.invalidate('ui.render'), next(e)))`,
    {
      'long.jsonl': { type: 'user', message: { content } },
      'a.stories.json': { transcript: 'long.jsonl', rows: 200 },
    },
  )
  const { stdout } = await modstage(['render', mod, '--window'])
  expect(stdout).toMatch(/first word[^]*… 1980010 characters not drawn …[^]*word last[^]*2000010/)
})
