import type { WorldFixture } from '../../protocol/story.ts'
import { keepBeats, readTranscript, type Transcript } from '../../transcript/open-transcript.ts'
import { expandLines, type PlainCall, type PlainContext, type PlainLine } from '../../transcript/plain-lines.ts'
import { memoryLines } from '../../transcript/read-lines.ts'
import { DEFAULT_NOW } from '../setting.ts'
import { SAMPLE_FILES, SAMPLE_PATH } from './project.ts'
import { editResult, readResult, writeResult } from './tool-results.ts'

export const SAMPLE_TURNS = 4
const HOUR_MS = 3_600_000
const REVIEWER = 'a5f1c09e27b4d3816'

const UNITS = `export const toFahrenheit = celsius => (celsius * 9) / 5 + 32

export function degrees(celsius, unit) {
  return Math.round(unit === 'F' ? toFahrenheit(celsius) : celsius)
}
`
const OLD_SUMMARY = (SAMPLE_FILES['src/summary.js'] ?? '').trimEnd()
const NEW_SUMMARY = `import { degrees } from './units.js'

/** One line for one day, such as "Mon  9 to 17°C, 20% rain". */
export function summarise(day, unit = 'C') {
  const low = degrees(day.low, unit)
  const high = degrees(day.high, unit)
  return \`\${day.name}  \${low} to \${high}°\${unit}, \${day.rain}% rain\`
}`

const OVERVIEW = `**Forecast** prints three days of weather for a city.

- \`src/service.js\` fetches the days
- \`src/summary.js\` turns each day into one line
- \`src/cli.js\` joins the two

\`\`\`sh
node src/cli.js Lisbon
\`\`\``
const FINDINGS = 'Two problems: the city is not URL-encoded, and a failed response is parsed as if it were data.'

function sampleLines(cwd: string): PlainLine[] {
  const at = (name: string): string => `${cwd}/${name}`
  const read = (name: string): PlainCall => ({
    tool: 'Read',
    input: { file_path: at(name) },
    ...readResult(at(name), SAMPLE_FILES[name] ?? ''),
  })
  const addTask = (id: string, subject: string, activeForm: string): PlainCall => ({
    tool: 'TaskCreate',
    input: { subject, description: subject, activeForm },
    output: `Added task ${id}.`,
    result: { task: { id, subject } },
  })
  const moveTask = (taskId: string, from: string, to: string): PlainCall => ({
    tool: 'TaskUpdate',
    input: { taskId, status: to },
    output: `Task ${taskId} is ${to}.`,
    result: { success: true, taskId, updatedFields: ['status'], statusChange: { from, to } },
  })
  const sources = ['src/cli.js', 'src/service.js', 'src/summary.js']
  const review = {
    description: 'Review the service client',
    prompt: 'Read src/service.js and list what could go wrong.',
  }

  return [
    { user: 'What does this project do?' },
    {
      tool: 'Glob',
      input: { pattern: 'src/**/*.js' },
      output: sources.join('\n'),
      result: { filenames: sources, durationMs: 12, numFiles: sources.length, truncated: false },
      after: 1400,
    },
    read('README.md'),
    { assistant: OVERVIEW, after: 3200 },

    { user: 'Add a Fahrenheit option, then run the checks', after: 42_000 },
    { thinking: 'The conversion belongs in a module of its own, used only when printing.', after: 2600 },
    { assistant: 'I will convert only when printing, so the data stays in Celsius.' },
    addTask('1', 'Add a Fahrenheit option', 'Adding a Fahrenheit option'),
    addTask('2', 'Get the checks passing', 'Getting the checks passing'),
    addTask('3', 'Describe the option in the README', 'Describing the option'),
    moveTask('1', 'pending', 'in_progress'),
    read('src/summary.js'),
    {
      tool: 'Write',
      input: { file_path: at('src/units.js'), content: UNITS },
      ...writeResult(at('src/units.js'), UNITS),
      after: 3800,
    },
    {
      tool: 'Edit',
      input: { file_path: at('src/summary.js'), old_string: OLD_SUMMARY, new_string: NEW_SUMMARY, replace_all: false },
      ...editResult(at('src/summary.js'), `${OLD_SUMMARY}\n`, OLD_SUMMARY, NEW_SUMMARY),
      after: 4100,
    },
    moveTask('1', 'in_progress', 'completed'),
    moveTask('2', 'pending', 'in_progress'),
    {
      tool: 'Bash',
      input: { command: 'npm test', description: 'Run the tests' },
      output: '✔ rounds to whole degrees (0.9ms)\nℹ tests 1\nℹ pass 1\nℹ fail 0',
      after: 1500,
    },
    {
      tool: 'Bash',
      input: { command: 'npm run lint', description: 'Run the linter' },
      error: 'Exit code 1\nsrc/service.js:3:1  Unexpected TODO comment  no-warning-comments',
      after: 1300,
    },
    {
      assistant: "`summarise(day, 'F')` now prints Fahrenheit. The test passes; the linter objects to an old TODO.",
      after: 2900,
    },

    { user: 'Have a subagent review the service client', after: 35_000 },
    {
      tool: 'Agent',
      input: { ...review, subagent_type: 'general-purpose' },
      during: [
        { user: review.prompt, agentId: REVIEWER },
        { ...read('src/service.js'), agentId: REVIEWER, after: 1700 },
        { assistant: FINDINGS, agentId: REVIEWER, after: 5200 },
      ],
      output: FINDINGS,
      result: {
        status: 'completed',
        agentId: REVIEWER,
        prompt: review.prompt,
        content: [{ type: 'text', text: FINDINGS }],
        totalDurationMs: 8400,
        totalTokens: 15_100,
        totalToolUseCount: 1,
      },
      after: 1900,
    },
    { assistant: `The review is back. ${FINDINGS}`, after: 2100 },

    { user: 'Thanks. What is left to do?', after: 28_000 },
    {
      tool: 'Bash',
      input: { command: 'git status --short', description: 'List the changed files' },
      output: ' M src/summary.js\n?? src/units.js',
      after: 1200,
    },
    {
      assistant:
        'Two things:\n\n1. Fix the TODO in `src/service.js`, so that lint passes.\n2. Describe the option in the README.',
      after: 2400,
    },
  ]
}

/** The tool calls of the main loop. */
export const SAMPLE_CALLS = sampleLines(SAMPLE_PATH).filter(
  line => typeof line === 'object' && 'tool' in line,
) as PlainCall[]

/** A mod that shows limits needs some to show, and no transcript has them. */
export const sampleUsage = (now: number): WorldFixture['usage'] => ({
  window: 200_000,
  rateLimits: [
    { kind: 'five_hour', percentUsed: 38, resetsAt: new Date(now + 2.5 * HOUR_MS).toISOString() },
    { kind: 'seven_day', percentUsed: 61, resetsAt: new Date(now + 77 * HOUR_MS).toISOString() },
  ],
})

/** The same, for a mod that only warns: the conversation all but fills this window. */
export const strainedUsage = (): WorldFixture['usage'] => ({
  window: 90_000,
  rateLimits: sampleUsage(Date.parse(DEFAULT_NOW))?.rateLimits?.map(limit => ({ ...limit, percentUsed: 94 })),
})

/** Each surface, and each save, asks for the same one. */
let latest: { key: string; transcript: Transcript } | undefined

/** Four turns of work on the sample project: reading, tasks, edits, a passing and a failing command, and a subagent. */
export function sampleTranscript(context: Pick<PlainContext, 'cwd' | 'startedAt' | 'model'>): Transcript {
  const key = JSON.stringify(context)
  if (latest?.key === key) return latest.transcript
  const saved = expandLines(sampleLines(context.cwd), {
    ...context,
    seed: 'sample',
    contextTokens: 16_000,
    extraTokens: 3400,
  })
  latest = { key, transcript: keepBeats(readTranscript(memoryLines('sample', saved))) }
  return latest.transcript
}
