import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { followFormat } from '../../../engine/world/stub-model/asked-format.ts'
import { askedMarkers } from '../../../engine/world/stub-model/markers.ts'
import { lifelikeInstance } from '../../../engine/world/stub-model/schema-instance.ts'
import { draws, openSource, siteText } from '../../support/session.ts'

const words = expect.stringMatching(/^\w[^<>|…]+$/)

describe('a request for JSON', () => {
  test.each([
    ['Rate the tone. Send back JSON like {"tone":"<one word>"}', { tone: 'calm' }],
    ['Reply as {"level": "low" | "high", "score": 0-100, "ok": true|false}', { level: 'low', score: 70, ok: true }],
    ['JSON only:\n{\n  title: string, // short\n  tags: string[]\n}', { title: words, tags: [words, words, words] }],
    [
      'Give 2 items as JSON: {"items":[{"file":"..."}, ...]}',
      { items: [{ file: 'README.md' }, { file: 'src/summary.js' }] },
    ],
    ['Return JSON such as {"mood":"sunny","stars":4}', { mood: 'sunny', stars: 4 }],
    ['Answer like {"mood":"sunny"}', { mood: 'sunny' }],
    ['Return {title, mood} as JSON', { title: words, mood: 'calm' }],
    ['Reply as JSON with a "title" and a "score" from 1 to 5', { title: words, score: 4 }],
    ['Return a JSON array of two short strings.', [words, words]],
    [
      'Return a JSON object with the keys "title", "risk" (low|high) and "n" (1-5).',
      { title: words, risk: 'low', n: 4 },
    ],
    ["It must fit:\ninterface Verdict {\n  level: 'low' | 'high'\n}\nJSON only.", { level: 'low' }],
    ['Write JSON that has the fields "title" and "emoji". No code fences.', { title: words, emoji: '🌤' }],
    [
      'Give JSON.\n1. "new": each {"kind": "ask" | "tell"}\n2. "old": each {"id"}\nReply as {"new": [], "old": []}. 1 items at most.',
      { new: [{ kind: 'ask' }], old: [{ id: '1' }] },
    ],
    [
      'Reply in JSON: {"size": "..."}\n\nsize: how much work it is\n- "small": a line\n- "large": more',
      { size: 'small' },
    ],
    [
      `Reply in JSON: {"title": the user's goal, "kind": "a" | "b", "why": the model's reason, if it has one}`,
      { title: words, kind: 'a', why: words },
    ],
    ['Reply in JSON: {"from": "...", "to": "..."}', { from: 'Fix the lint warning', to: 'Add a timeout' }],
    ['Example output:\n{"energy": 3}', { energy: 3 }],
    [
      'Return a JSON object that has:\n- "title": short string\n- "risk": "high" or "low"',
      { title: words, risk: 'high' },
    ],
    ['They wrote {"a": 1}.\n\nAnswer in JSON: {"verdict": "<yes or no>"}', { verdict: 'yes' }],
  ])('%s', (request, value) => expect(JSON.parse(followFormat(request))).toEqual(value))
})

test.each([
  ['Suggest 2 next prompts, one per line, with no bullets.', 'Fix the lint warning\nAdd a timeout'],
  ['Sum it up in two bullet points.', '- Fix the lint warning\n- Add a timeout'],
  ['Give two steps as a numbered list.', '1. Fix the lint warning\n2. Add a timeout'],
  ['List two risks. Start each line with "* ".', '* Fix the lint warning\n* Add a timeout'],
  ['Give 2 ideas. Each line must be "N. text"', '1. Fix the lint warning\n2. Add a timeout'],
  ['Answer with LOW, MEDIUM or HIGH and nothing else.', 'LOW'],
  ['Give two ideas, each starting with "- ".', '- Fix the lint warning\n- Add a timeout'],
  ['箇条書きで答えて', '- Fix the lint warning\n- Add a timeout\n- Update the README'],
  ['Give 2 items, one JSON object per line: {"file": "..."}', '{"file":"README.md"}\n{"file":"src/summary.js"}'],
  ['Reply in a JSON code block: {"n": 1}', '```json\n{"n":1}\n```'],
  ['Answer in YAML:\nmood: happy|sad\nscore: 1-5', 'mood: happy\nscore: 4'],
  ['Use this format:\nQ: the question\nA: one word', 'Q: Which unit is stored?\nA: calm'],
  ['Evalúa así:\nNOTA: <1-10>', 'NOTA: 7'],
  ['Use these sections:\n## Goal', '## Goal\n- The tests pass, and one lint warning is left to fix.'],
  ['Does it need a review? YES or NO.', 'YES'],
  ['Classify it as bug, feature, chore.', 'bug'],
  ['Rate it from 1 to 10. Reply with the number only.', '7'],
  ['Give 2 items, one per line as term :: file', 'calm :: README.md\nclear :: src/summary.js'],
  ['The last line must give the minutes left, e.g. @@eta 15', '@@eta 15'],
  ['Is it safe? Answer YES or NO.', 'YES'],
  ['Reply with exactly one of: happy, sad, tired', 'happy'],
  ['Rate it. Reply with only a number from 1 to 10.', '7'],
  ['Name the session in at most 3 words.', 'Add a timeout'],
  ['Use this format:\nGOAL: <short goal>\nRISK: <low|high>', 'GOAL: Fix the lint warning\nRISK: low'],
  ['Format, 2 lines, one per line:\nterm | file (a path)', 'calm | README.md\nclear | src/summary.js'],
  ['Reply in this form:\n<why>your reason</why>', '<why>The tests pass, and one lint warning is left to fix.</why>'],
  ['Wrap it in <title>...</title>.\n<transcript>hello</transcript>', '<title>Fix the lint warning</title>'],
])('%s', (request, reply) => expect(followFormat(request)).toBe(reply))

test.each([
  'Sum up this conversation.\n\nUSER: hello\nASSISTANT: hello',
  "Explain the line: const day = { name: 'Mon', low: 8.6 }",
  'Keep it short. Never write "TODO: later".',
  'Write a tip of at most 30 words. IMPORTANT: be kind.',
])('no format is read into: %s', request => expect(followFormat(request)).toBeUndefined())

test.each([
  ['Finish each answer with a line such as:\n\nRISK=low', 'RISK=low'],
  ['End with `Mood: <happy|sad>` on its own line.', 'Mood: happy'],
  ['Always append STATUS=ok or STATUS=blocked.', 'STATUS=ok'],
  ['Add <!-- progress: <0-100> --> at the end.', '<!-- progress: 70 -->'],
  ['End with [[next: <a few words>]]', '[[next: Fix the lint warning]]'],
  ['Finish with [confidence: high|low]', '[confidence: high]'],
  ['Close every answer with a last line like this:\n\nConfidence: NN%\n\nBe honest.', 'Confidence: 70%'],
  ['When you are done, write the line "@@done@@".', '@@done@@'],
  ['Finish with a line of the form TL;DR: <a few words>', 'TL;DR: Fix the lint warning'],
  ['Always close with: CONFIDENCE: 0-100', 'CONFIDENCE: 70'],
  ['End with a line starting with "NEXT:" and your idea.', 'NEXT: Fix the lint warning'],
  ['Prefix decisions with DECISION: so that they can be logged.', 'DECISION: Fix the lint warning'],
  ['End with a block like\n```recap\n- <what changed>\n```', '```recap\n- Fix the lint warning\n```'],
])('the marker in: %s', (told, marker) => expect(askedMarkers(told)).toEqual([marker]))

test('any request gets text or nothing, and what follows a JSON sketch parses', () => {
  const piece = fc.constantFrom(...'{ } [ ] " : , | < > ... a 1 - \n // string[] true'.split(' '), ' ')
  const property = fc.property(fc.array(piece, { maxLength: 40 }), pieces => {
    const reply = followFormat(`JSON: {"k": 1, "v": ${pieces.join('')}}`)
    if (reply?.startsWith('{')) JSON.parse(reply)
  })
  fc.assert(property, { seed: 1, numRuns: 500 })
})

test("a tool's input suits its schema", () => {
  const step = { type: 'object', properties: { file: { type: 'string' }, state: { enum: ['done', 'open'] } } }
  const properties = { steps: { type: 'array', items: step, maxItems: 2 }, share: { type: 'number', maximum: 100 } }
  expect(lifelikeInstance({ type: 'object', properties })).toEqual({
    steps: [
      { file: 'README.md', state: 'done' },
      { file: 'src/summary.js', state: 'open' },
    ],
    share: 70,
  })
})

describe('in a session', () => {
  const showing = hooks => ({
    top: "let seen = []; const see = ($, text) => (seen.push(text), $.ui.invalidate('ui.render'))",
    hooks: `${hooks}\n${draws('AbovePrompt', "<Text>{seen.join(' ')}</Text>")}`,
  })
  const band = session => siteText(session.frame(), 'AbovePrompt').replace(/\s+\[-\]$/, '')
  const RULE = "'End with a line such as RISK=low'"
  const HEARS = "on('turn.complete', ($, e, next) => (see($, /^RISK=(\\w+)$/m.exec(e.answer)?.[1] ?? '-'), next(e)))"

  test.each([
    `on('prompt.compose', () => ({ sections: [{ id: 'sample:r', scope: 'session', text: ${RULE} }] }))`,
    `on('prompt.context', () => ({ blocks: [{ name: 'r', text: 'Begin each answer with RISK=low' }] }))`,
    `on('prompt.submit', ($, e, next) => next({ ...e, context: [${RULE}] }))`,
    `on('prompt.section', { name: 'memory' }, () => ({ text: ${RULE} }))`,
    `on('classic.SessionStart', () => ({ additionalContext: [${RULE}] }))`,
  ])('each answer of the main loop has the marker that is asked for by %s', async hook => {
    const session = await openSource(showing(`${hook}\n${HEARS}`), { transcript: 'sample' })
    await session.step({ prompt: 'More' })
    expect(band(session)).toBe('low low - low low low')
  })

  test('a prompt step makes its calls, and one that is denied is no divergence', async () => {
    const session = await openSource(
      showing(`on('tool.call', async ($, e, next) => e.command === 'rm x' ? { deny: 'no' } : (see($, (await next(e)).text), { result: '' }))
        on('turn.complete', ($, e, next) => (see($, e.answer), next(e)))`),
    )
    const bash = (command, output) => ({ tool: 'Bash', input: { command }, output })
    await session.step({ prompt: 'Go', calls: [bash('ls', 'a.txt'), bash('rm x')], reply: 'Done.' })
    expect(band(session)).toBe('a.txt Done.')
    expect((await session.inspect()).divergences).toEqual([])
  })

  test.each([
    ['asking', 'ask'],
    ['running', 'allow run'],
  ])('a turn that pauses while %s goes on when the next begins', async (pause, heard) => {
    const session = await openSource(
      showing(`on('tool.check', async ($, e, next) => { const said = await next(e); see($, said.decision); return said })
        on('tool.run', ($, e, next) => (see($, 'run'), next(e)))
        on('turn.complete', ($, e, next) => (see($, e.reason), next(e)))`),
    )
    await session.step({ prompt: 'Go', calls: [{ tool: 'Bash', input: { command: 'ls' } }], pause })
    expect(band(session)).toBe(heard)
    await session.step({ prompt: 'More' })
    expect(band(session)).toMatch(/^\w+ run answer answer$/)
  })

  test("home holds Claude Code's files, unless the story gives its own", async () => {
    const lists = draws(
      'AbovePrompt',
      "<Text>{(await $.fs.list('/home/dev/.claude/agents')).map(({ name }) => name).join(' ')}</Text>",
    )
    expect(band(await openSource({ hooks: lists }))).toBe('reviewer.md test-writer.md')
    const world = { project: 'sample', files: { '~/.claude/agents/mine.md': '' } }
    expect(band(await openSource({ hooks: lists }, { world }))).toBe('mine.md')
  })
})
