import type { ToolCall } from '../../protocol/step.ts'
import { SAMPLE_PATH } from '../../world/sample/project.ts'
import { editResult, readResult, writeResult } from '../../world/sample/tool-results.ts'

/** What Claude might go on to do in the sample project, for a mod that waits for it. */

/** Shell commands and what they print. Of several that a mod looks for alike, the first is played. */
export const COMMANDS: Record<string, string> = {
  'git commit -m "Add a Fahrenheit option"':
    '[add-fahrenheit 4e1c9a7] Add a Fahrenheit option\n 2 files changed, 11 insertions(+), 4 deletions(-)',
  'git push origin add-fahrenheit':
    'To https://example.com/dev/forecast.git\n   9b2d0f3..4e1c9a7  add-fahrenheit -> add-fahrenheit',
  'gh pr create --fill': 'https://github.com/dev/forecast/pull/42',
  'gh pr merge 42 --squash': '✓ Squashed and merged pull request #42',
  'gh issue create --title "Add a timeout"': 'https://github.com/dev/forecast/issues/43',
  'rm -rf node_modules': '',
  'git push --force origin main': ' + 9b2d0f3...4e1c9a7 main -> main (forced update)',
  'git reset --hard HEAD~1': 'HEAD is now at 9b2d0f3 Show the chance of rain',
  'git checkout -b add-timeout': "Switched to a new branch 'add-timeout'",
  'git add -A': '',
  'git pull': 'Already up to date.',
  'git merge main': 'Already up to date.',
  'git stash': 'Saved working directory and index state WIP on add-fahrenheit',
  'git diff --stat': ' src/summary.js | 10 ++++++----\n 1 file changed, 6 insertions(+), 4 deletions(-)',
  'npm install date-fns': 'added 1 package, and audited 2 packages in 1s\n\nfound 0 vulnerabilities',
  'npm run build': 'built in 1.2s',
  'npm run dev': 'Local: http://localhost:5173/',
  'npm publish': '+ forecast@0.4.0',
  'npx tsc --noEmit': '',
  'npx vitest run': ' Test Files  1 passed (1)\n      Tests  4 passed (4)',
  'pytest -q': '....\n4 passed in 0.12s',
  'pip install requests': 'Successfully installed requests-2.32.3',
  'cargo test': 'test result: ok. 4 passed; 0 failed; 0 ignored',
  'go test ./...': 'ok  \texample.com/forecast\t0.012s',
  'docker compose up -d': ' Container forecast-web-1  Started',
  'kubectl apply -f deploy.yaml': 'deployment.apps/forecast configured',
  'terraform apply': 'Apply complete! Resources: 1 added, 0 changed, 0 destroyed.',
  'curl https://weather.example.com/v1/days': '[{"name":"Mon","low":8.6,"high":17.2,"rain":20}]',
  'sudo systemctl restart forecast': '',
  'cat .env': 'CITY=Lisbon',
}

export const bash = (command: string, output = COMMANDS[command] ?? ''): ToolCall => ({
  tool: 'Bash',
  input: { command, description: `Run ${command.split(' ').slice(0, 2).join(' ')}` },
  output,
})

export const PLAN =
  '# Add a timeout\n\n## Steps\n\n- [x] Read the service client\n- [ ] Give up after five seconds\n- [ ] Test a slow answer\n'

/** Files of kinds that the sample conversation does not touch. */
export const FILES: Record<string, string> = {
  'docs/plan.md': PLAN,
  'src/timeout.ts': 'export const TIMEOUT_MS: number = 5000\n',
  'test/units.test.js': "import test from 'node:test'\n\ntest('converts', () => {})\n",
  'scripts/plot.py': 'print("Mon", 9, 17)\n',
  'data/days.json': '[{ "name": "Mon", "low": 9, "high": 17 }]\n',
  'data/days.csv': 'name,low,high\nMon,9,17\nTue,11,19\n',
  'site/index.html': '<h1>Forecast</h1>\n',
  '.env': 'CITY=Lisbon\n',
}

/** A file is started, read and finished, so that a hook on any of the three tools hears of it. */
export function write(name: string, content = FILES[name] ?? 'Lisbon\n'): ToolCall[] {
  const [file_path, added] = [`${SAMPLE_PATH}/${name}`, `${content}\n`]
  return [
    { tool: 'Write', input: { file_path, content }, ...writeResult(file_path, content) },
    { tool: 'Read', input: { file_path }, ...readResult(file_path, content) },
    {
      tool: 'Edit',
      input: { file_path, old_string: content, new_string: added, replace_all: false },
      ...editResult(file_path, content, content, added),
    },
  ]
}

const todos = [
  { content: 'Read the service client', status: 'completed', activeForm: 'Reading the service client' },
  { content: 'Give up after five seconds', status: 'in_progress', activeForm: 'Adding a timeout' },
  { content: 'Test a slow answer', status: 'pending', activeForm: 'Testing a slow answer' },
]
const question = 'How long should the client wait?'
const options = [
  { label: 'Five seconds', description: 'Fails fast' },
  { label: 'Thirty seconds', description: 'Suits a slow network' },
]
const questions = [{ question, header: 'Timeout', multiSelect: false, options }]
const url = 'https://weather.example.com/docs'
const query = 'fetch timeout in Node'
const page = 'The service answers within two seconds.'
const match = 'src/service.js:3:// TODO: give up after five seconds'

/** A call of each tool that the sample conversation does not use. */
export const TOOLS: Record<string, Omit<ToolCall, 'tool'>> = {
  TodoWrite: { input: { todos }, output: 'The list is updated.', result: { oldTodos: [], newTodos: todos } },
  Grep: {
    input: { pattern: 'TODO', output_mode: 'content' },
    output: match,
    result: { mode: 'content', numFiles: 1, filenames: ['src/service.js'], content: match, numLines: 1 },
  },
  WebSearch: {
    input: { query },
    output: `Links: [{"title":"Weather service","url":"${url}"}]`,
    result: {
      query,
      results: [{ tool_use_id: 'srvtoolu_1', content: [{ title: 'Weather service', url }] }],
      durationSeconds: 1.2,
    },
  },
  WebFetch: {
    input: { url, prompt: 'How fast does it answer?' },
    output: page,
    result: { url, code: 200, codeText: 'OK', bytes: 2048, durationMs: 420, result: page },
  },
  Skill: {
    input: { skill: 'tidy-docs' },
    output: 'Using tidy-docs.',
    result: { success: true, commandName: 'tidy-docs' },
  },
  AskUserQuestion: {
    input: { questions },
    output: 'The answer is: Five seconds',
    result: { questions, answers: { [question]: 'Five seconds' } },
  },
  ExitPlanMode: { input: { plan: PLAN }, output: 'The plan is approved.', result: { plan: PLAN, isAgent: false } },
  CronCreate: {
    input: { cron: '0 9 * * *', prompt: 'Check the forecast', recurring: true },
    output: 'Scheduled.',
    result: { id: 'c1', humanSchedule: 'Every day at 9:00', recurring: true },
  },
  ScheduleWakeup: {
    input: { delaySeconds: 600, reason: 'Wait for the checks', prompt: 'Look at the checks' },
    result: {},
  },
  Monitor: { input: { command: 'tail -f server.log', description: 'Watch the log' }, result: { taskId: 'm1' } },
  SendMessage: { input: { to: 'reviewer', message: 'The timeout is in.' }, result: { success: true } },
}

export const BACKGROUND_COMMAND: ToolCall = {
  tool: 'Bash',
  input: { command: 'npm run dev', description: 'Start the server', run_in_background: true },
  output: 'Running in the background as b1.',
  result: { stdout: '', stderr: '', interrupted: false, backgroundTaskId: 'b1' },
}

export const FAILING_TEST: ToolCall = {
  tool: 'Bash',
  input: { command: 'npm test', description: 'Run the tests' },
  error: 'Exit code 1\n✖ gives up after five seconds (5002ms)\nℹ tests 2\nℹ pass 1\nℹ fail 1',
}

export const SUBAGENT: ToolCall = {
  tool: 'Agent',
  input: {
    description: 'Test the timeout',
    prompt: 'Write a test for a slow answer.',
    subagent_type: 'general-purpose',
  },
}

/** Parts of an answer, each for a mod whose source has the sign before it. */
export const PASSAGES: [RegExp, string][] = [
  [/https\?/, `The service is described at ${url}.`],
  [/mermaid/i, '```mermaid\ngraph TD\n  cli --> service\n  cli --> summary\n```'],
  [/latex|katex|\\\$\\\$/i, 'The conversion is $F = 1.8C + 32$:\n\n$$F = \\frac{9}{5}C + 32$$'],
  [/```|`\{3/, '```js\nconst signal = AbortSignal.timeout(5000)\n```'],
  [/\^(\\s\*)?\\\|/, '| Day | Low | High |\n| --- | --- | --- |\n| Mon | 9 | 17 |\n| Tue | 11 | 19 |'],
  [/\\\[\(?(\[[ xX]{2}| \\\])/, '- [x] Read the service client\n- [ ] Test a slow answer'],
  [/\[[?？]{2}\]|\\\?\$|endsWith\("\?"\)|\\d\S{0,8}\[\.\)/, `1. Five seconds\n2. Thirty seconds\n\n${question}`],
]
