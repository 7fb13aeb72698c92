import { HOME } from '../setting.ts'

const CLAUDE = '~/.claude'
const HOUR_MS = 3_600_000

const described = (fields: Record<string, string>, body: string): string =>
  `---\n${Object.entries(fields)
    .map(([name, value]) => `${name}: ${value}\n`)
    .join('')}---\n\n${body}\n`

const json = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`
const jsonLines = (lines: unknown[]): string => lines.map(line => `${JSON.stringify(line)}\n`).join('')

const MCP_SERVERS = { weather: { type: 'http', url: 'https://weather.example.com/mcp' } }

const EARLIER_SESSIONS = [
  {
    sessionId: '3f6c1b7e-52a4-4d09-8c31-7be0a94d61f2',
    project: 'forecast',
    hoursAgo: 26,
    prompt: 'Show the chance of rain',
    answer: 'Each day now ends with its chance of rain.',
  },
  {
    sessionId: '9d20e8a5-1c77-4b3e-8f46-02c5d7a1e93b',
    project: 'forecast',
    hoursAgo: 3,
    prompt: 'Round temperatures to whole degrees',
    answer: 'The low and the high are rounded when they are printed.',
  },
  {
    sessionId: 'b84a07d3-e9f1-4625-8a1d-c6f3509e27a8',
    project: 'recipes',
    hoursAgo: 50,
    prompt: 'Scale a recipe by its number of servings',
    answer: 'Amounts are multiplied, and rounded to a quarter.',
  },
]

/** The folder in which Claude Code keeps a project's sessions. */
export const projectFolder = (cwd: string): string => `${HOME}/.claude/projects/${cwd.replace(/\W/g, '-')}`

export const transcriptPathOf = (cwd: string, sessionId: string): string =>
  `${projectFolder(cwd)}/${sessionId.replace(/[^\w-]/g, '-')}.jsonl`

function sessionFiles(now: number, model: string): Record<string, string> {
  const sessions = EARLIER_SESSIONS.map(({ project, hoursAgo, ...session }) => ({
    ...session,
    cwd: `${HOME}/${project}`,
    at: now - hoursAgo * HOUR_MS,
  }))
  const transcripts = sessions.map(({ sessionId, cwd, at, prompt, answer }) => {
    const line = (type: string, index: number, message: object) => ({
      type,
      uuid: `${sessionId.slice(0, -1)}${index}`,
      sessionId,
      cwd,
      gitBranch: 'main',
      timestamp: new Date(at + index * 9000).toISOString(),
      message: { role: type, ...message },
    })
    const usage = {
      input_tokens: 6,
      output_tokens: 420,
      cache_read_input_tokens: 14_800,
      cache_creation_input_tokens: 3100,
    }
    const reply = { id: `msg_${sessionId.slice(0, 8)}`, model, content: [{ type: 'text', text: answer }], usage }
    const lines = [line('user', 0, { content: prompt }), line('assistant', 1, { ...reply, stop_reason: 'end_turn' })]
    return [`${projectFolder(cwd)}/${sessionId}.jsonl`, jsonLines(lines)]
  })
  const history = sessions
    .toSorted((a, b) => a.at - b.at)
    .map(({ prompt, at, cwd, sessionId }) => ({
      display: prompt,
      pastedContents: {},
      timestamp: at,
      project: cwd,
      sessionId,
    }))
  return { ...Object.fromEntries(transcripts), [`${CLAUDE}/history.jsonl`]: jsonLines(history) }
}

/** What Claude Code keeps in the home folder of someone who has used it for a few days. */
export const sampleHome = (cwd: string, now: number, model: string): Record<string, string> => ({
  '~/.claude.json': json({
    numStartups: 12,
    mcpServers: MCP_SERVERS,
    projects: { [cwd]: {}, [`${HOME}/recipes`]: {} },
  }),
  [`${CLAUDE}/CLAUDE.md`]: '# For every project\n\n- Keep answers short.\n- Ask before you add a dependency.\n',
  [`${CLAUDE}/settings.json`]: json({
    model: 'opus',
    enabledPlugins: { 'tidy@example': true },
    permissions: { allow: ['Bash(npm test)', 'Bash(git status)'], deny: ['Read(.env)'] },
  }),
  [`${CLAUDE}/agents/reviewer.md`]: described(
    { name: 'reviewer', description: 'Reviews a change for mistakes', tools: 'Read, Grep, Glob', model: 'sonnet' },
    'Read the change, and list what could go wrong.',
  ),
  [`${CLAUDE}/agents/test-writer.md`]: described(
    { name: 'test-writer', description: 'Writes tests for new code', tools: 'Read, Write, Bash', model: 'haiku' },
    'Write one test for each behaviour.',
  ),
  [`${CLAUDE}/commands/changelog.md`]: described(
    { description: 'Adds the latest change to the changelog' },
    'Add a line for $ARGUMENTS to CHANGELOG.md.',
  ),
  [`${CLAUDE}/commands/standup.md`]: described(
    { description: "Sums up yesterday's commits" },
    'Sum up the commits since yesterday in three lines.',
  ),
  [`${CLAUDE}/skills/release/SKILL.md`]: described(
    { name: 'release', description: 'Tags and publishes a version' },
    '# Release\n\n1. Run the tests.\n2. Raise the version.\n3. Tag it.',
  ),
  [`${CLAUDE}/skills/tidy-docs/SKILL.md`]: described(
    { name: 'tidy-docs', description: 'Brings the docs in step with the code' },
    '# Tidy the docs\n\nCheck each example against the code.',
  ),
  [`${CLAUDE}/output-styles/terse.md`]: described(
    { name: 'terse', description: 'Answers in few words' },
    'Leave out preambles.',
  ),
  [`${CLAUDE}/plugins/installed_plugins.json`]: json({
    version: 2,
    plugins: {
      'tidy@example': [
        { scope: 'user', version: '1.2.0', installPath: `${HOME}/.claude/plugins/cache/example/tidy/1.2.0` },
      ],
    },
  }),
  [`${CLAUDE}/keybindings.json`]: json({
    bindings: [{ context: 'Chat', bindings: { 'ctrl+e': 'chat:externalEditor' } }],
  }),
  [`${CLAUDE}/plans/add-fahrenheit.md`]:
    '# Add Fahrenheit\n\n## Steps\n\n- [x] Convert when printing\n- [ ] Get the checks passing\n- [ ] Describe the option\n',
  [`${projectFolder(cwd)}/memory/MEMORY.md`]: '- [Units](units.md): temperatures are stored in Celsius\n',
  [`${projectFolder(cwd)}/memory/units.md`]: described(
    { name: 'units', description: 'Temperatures are stored in Celsius', type: 'project' },
    'Convert only when printing.',
  ),
  ...sessionFiles(now, model),
})

/** What a project keeps for Claude Code. The sample project has none of it until a mod looks. */
export const projectSetUp = (): Record<string, string> => ({
  '.mcp.json': json({ mcpServers: MCP_SERVERS }),
  '.claude/settings.json': json({
    permissions: { allow: ['Bash(npm run lint)'] },
    hooks: { PostToolUse: [{ matcher: 'Edit|Write', hooks: [{ type: 'command', command: 'npm run lint' }] }] },
  }),
  '.claude/settings.local.json': json({ permissions: { allow: ['Bash(node src/cli.js:*)'] } }),
  '.claude/agents/forecaster.md': described(
    { name: 'forecaster', description: 'Checks the output against the service', tools: 'Read, Bash' },
    'Run the program, and compare each day with the service.',
  ),
  '.claude/commands/cities.md': described(
    { description: 'Tries the forecast in three cities' },
    'Run it for $ARGUMENTS.',
  ),
  '.claude/skills/units/SKILL.md': described(
    { name: 'units', description: 'Converts temperatures' },
    '# Units\n\nConvert only when printing.',
  ),
  '.claude/rules/style.md': '# Style\n\n- Keep functions short.\n',
})
