import type { Component } from '../protocol/component.ts'
import { MODELLED_VERSION } from '../protocol/surface.ts'
import { SAMPLE_TOOL_USE_ID, SITES } from './sites.ts'

type Props = Record<string, unknown>

/** `plugin` is the mod that the site is mounted for, and `columns` and `rows` are its body. */
export type SampleContext = { plugin: string; columns: number; rows: number }

const CWD = '/home/dev/shop'
const SOURCE = 'export function total(lines) {\n  return lines.reduce((sum, line) => sum + line.cents, 0)\n}'
const SETTLED = { isRunning: false, isErrored: false, isInterrupted: false }
const TEST_CALL = {
  tool_use_id: SAMPLE_TOOL_USE_ID,
  tool: 'Bash',
  input: { command: 'npm test', description: 'Run the tests' },
}
const TEST_OUTPUT = { stdout: '✓ adds lines\n✓ formats cents\n2 passed', stderr: '', interrupted: false }
const IDLE = { isWorking: false, view: {} }

const band = ({ columns, rows }: SampleContext): Props => ({
  ...IDLE,
  hasSurvey: false,
  isCollapsed: false,
  isFocused: false,
  maxRows: rows,
  bodyColumns: columns,
  scroll: { offset: 0, bodyRows: rows },
})

const SAMPLES: Record<Component, (context: SampleContext) => Props> = {
  AbovePrompt: band,
  AbovePromptList: context => ({ ...band(context), rows: [] }),
  AgentRow: ({ columns }) => ({
    id: SITES.AgentRow.requestId,
    description: 'Review the price file',
    label: 'Review the price file',
    type: 'general-purpose',
    kind: 'local_agent',
    status: 'running',
    taskStatus: 'running',
    startTime: Date.UTC(2026, 0, 5, 8, 59, 18),
    cwd: CWD,
    contextWindowSize: 200_000,
    tokenCount: 8300,
    tokenSamples: [0, 2100, 5400, 8300],
    cost: { usd: 0.04 },
    hasRow: true,
    rowIds: [SITES.AgentRow.requestId],
    columns,
    isHidden: false,
  }),
  Ask: () => ({ ...TEST_CALL, reason: 'No rule allows this command' }),
  AskUserQuestion: () => ({
    tool: 'AskUserQuestion',
    tool_use_id: SAMPLE_TOOL_USE_ID,
    questions: [
      {
        question: 'How should a discount be rounded?',
        header: 'Rounding',
        multiSelect: false,
        options: [
          { label: 'To the nearest cent', description: 'Half a cent goes up' },
          { label: 'Always down', description: 'In the customer’s favour' },
        ],
      },
    ],
  }),
  AssistantMessage: () => ({
    text: 'The total is worked out in `src/cart.js`. It adds up each line **in cents**, so nothing is lost to rounding.',
    isFirstOfReply: true,
  }),
  Backdrop: ({ plugin }) => ({ scene: 'default', plugin, glass: { blur: 16, opacity: 0.6 } }),
  BesidePrompt: ({ columns }) => ({ ...IDLE, maxColumns: columns, floatRows: 8, floatColumns: Math.max(columns, 40) }),
  BesidePromptList: ({ plugin }) => ({ plugins: [plugin] }),
  CodeBlock: () => ({ language: 'js', source: SOURCE, isClosed: true }),
  CommandOutput: () => ({ command: 'cost', args: '', text: 'Total cost: $0.42 over 3 turns', isErrored: false }),
  CommandRow: ({ plugin }) => ({ name: 'deploy', description: 'Ship the current branch', source: 'plugin', plugin }),
  ContextMenu: () => ({
    row: { component: 'AssistantMessage', requestId: SITES.AssistantMessage.requestId },
    link: { href: 'https://example.com/docs/cart', text: 'the cart guide' },
    selection: { text: 'adds up each line' },
    code: { text: 'src/cart.js', isBlock: false },
  }),
  InfoNotice: () => ({ text: 'This project sets its own model', command: '/model' }),
  Pane: ({ plugin, columns, rows }) => ({
    title: plugin,
    isFocused: false,
    bodyColumns: columns,
    placement: 'dock',
    scroll: { offset: 0, bodyRows: rows },
    view: {},
  }),
  Placed: ({ plugin }) => ({ id: SITES.Placed.requestId, plugin }),
  Placeholder: () => ({ text: null, sessionId: SITES.Spinner.requestId, file: 'cart.js' }),
  PromptHint: () => ({ isDraft: false, isWorking: false, hint: '? for shortcuts' }),
  SessionMode: () => ({ modes: ['focus'] }),
  Spinner: () => ({ word: 'Working', message: null, suffix: '…', mode: 'responding' }),
  StatusLine: ({ columns }) => ({ text: 'shop · main', isManaged: false, isWorking: false, maxRows: 5, columns }),
  ToolGroup: () => ({
    calls: [
      { ...SETTLED, tool_use_id: 'toolu_sample_grep', tool: 'Grep', input: { pattern: 'total', path: CWD } },
      { ...SETTLED, tool_use_id: 'toolu_sample_read', tool: 'Read', input: { file_path: `${CWD}/src/cart.js` } },
      { ...SETTLED, ...TEST_CALL, output: TEST_OUTPUT },
    ],
    isActive: false,
    isExpanded: false,
    isCallsOnly: true,
  }),
  ToolProgress: () => ({
    tool_use_id: SAMPLE_TOOL_USE_ID,
    kind: 'background_hint',
    hint: '(ctrl+b to run in background)',
  }),
  ToolResult: () => ({
    tool_use_id: SAMPLE_TOOL_USE_ID,
    tool: 'Bash',
    output: TEST_OUTPUT,
    isErrored: false,
    isExpanded: false,
  }),
  ToolUse: () => ({ ...TEST_CALL, ...SETTLED, isExpanded: false, output: TEST_OUTPUT }),
  TurnDuration: () => ({ word: 'Worked', durationMs: 64_000, isExpanded: false }),
  Underlay: ({ columns, rows }) => ({ ...IDLE, columns, rows }),
  UnderlayList: ({ plugin }) => ({ plugins: [plugin] }),
  UserMessage: () => ({ text: 'Where is the total worked out?', origin: { kind: 'composer' }, isExpanded: false }),
  Welcome: () => ({
    version: MODELLED_VERSION,
    model: 'Sample model',
    plan: 'Preview',
    cwd: '~/shop',
    agent: null,
    isLive: true,
  }),
}

/** Believable `props` for a site that a story mounts. Each call gives a fresh copy. */
export const sampleProps = (component: Component, context: SampleContext): Props =>
  JSON.parse(JSON.stringify(SAMPLES[component](context))) as Props
