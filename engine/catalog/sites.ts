import { type Component, COMPONENTS } from '../protocol/component.ts'
import type { Fields } from '../protocol/fields.ts'
import { MODELLED_VERSION, type Surface, SURFACES } from '../protocol/surface.ts'
import type { SampleContext, SiteRow, TreeRules } from './site-row.ts'
import { OFFSETS, SIZES, SPACING, TEXT_STYLES } from './style-props.ts'

const TERMINAL = ['terminal'] as const
const TERMINAL_AND_DESKTOP = ['terminal', 'desktop'] as const

const ASK_BOX_PROPS = [
  ...SPACING,
  'key',
  'flexDirection',
  'flexShrink',
  'alignItems',
  'alignSelf',
  'justifyContent',
  'borderStyle',
  'borderColor',
  'borderDimColor',
  'backgroundColor',
]
const PLACING_PROPS = [...SIZES, ...OFFSETS, 'position', 'blur']
const COMMAND_TEXT_PROPS = [...TEXT_STYLES, 'color', 'backgroundColor', 'weight']

const isBlur: TreeRules['refusesProp'] = (type, prop) => type === 'Box' && prop === 'blur'
const isCount = (value: unknown): boolean => typeof value !== 'number' || (Number.isInteger(value) && value >= 0)
const ORDER_ONLY: TreeRules = { onlyRewrites: 'Hide or reorder plugins in what next(e) gets, and return its answer.' }

const SAMPLE_TOOL_USE_ID = 'toolu_sample'
const AGENT_ID = 'agent-sample'
const REPLY_ID = 'assistant-sample'
const PLACED_ID = 'placed-sample'
const SESSION_ID = 'session-sample'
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

const band = ({ columns, rows }: SampleContext): Fields => ({
  ...IDLE,
  hasSurvey: false,
  isCollapsed: false,
  isFocused: false,
  maxRows: rows,
  bodyColumns: columns,
  scroll: { offset: 0, bodyRows: rows },
})

export const SITES: Record<Component, SiteRow> = {
  AbovePrompt: {
    surfaces: SURFACES,
    region: 'band',
    requestId: 'above-prompt',
    doubtedOn: ['mobile'],
    pins: 'view',
    stacks: 'rows',
    sample: band,
  },
  AbovePromptList: {
    surfaces: SURFACES,
    region: 'band',
    requestId: 'above-prompt',
    doubtedOn: ['mobile'],
    heardBy: 'component',
    arranges: 'AbovePrompt',
    sample: context => ({ ...band(context), rows: [] }),
  },
  AgentRow: {
    surfaces: SURFACES,
    region: 'footer',
    requestId: AGENT_ID,
    sample: ({ columns }) => ({
      id: AGENT_ID,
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
      rowIds: [AGENT_ID],
      columns,
      isHidden: false,
    }),
  },
  Ask: {
    surfaces: TERMINAL,
    region: 'dialog',
    requestId: `site:ask:${SAMPLE_TOOL_USE_ID}`,
    heardBy: 'name',
    tree: {
      elements: ['Box', 'Text', 'Link', 'Code', 'Markdown'],
      hasNoHover: true,
      refusesProp: (type, prop, value) => type === 'Box' && !(ASK_BOX_PROPS.includes(prop) && isCount(value)),
      engineNode: 'required',
      isSmall: true,
    },
    sample: () => ({ ...TEST_CALL, reason: 'No rule allows this command' }),
  },
  AskUserQuestion: {
    surfaces: SURFACES,
    region: 'dialog',
    requestId: SAMPLE_TOOL_USE_ID,
    tree: {
      onTerminal: { never: ['Markdown'] },
      refusesProp: (type, prop) => (type === 'Box' || type === 'Client') && PLACING_PROPS.includes(prop),
      engineNode: 'required',
      maxRows: { terminal: 12, elsewhere: 48 },
    },
    sample: () => ({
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
  },
  AssistantMessage: {
    surfaces: SURFACES,
    region: 'transcript',
    requestId: REPLY_ID,
    pins: 'isSummary onScreen',
    sample: () => ({
      text: 'The total is worked out in `src/cart.js`. It adds up each line **in cents**, so nothing is lost to rounding.',
      isFirstOfReply: true,
    }),
  },
  Backdrop: {
    surfaces: ['desktop', 'mobile'],
    region: 'backdrop',
    requestId: 'backdrop',
    tree: { elements: ['Box', 'Text', 'Svg', 'Shader'], refusesProp: isBlur },
    sample: ({ plugin }) => ({ scene: 'default', plugin, glass: { blur: 16, opacity: 0.6 } }),
  },
  BesidePrompt: {
    surfaces: TERMINAL_AND_DESKTOP,
    region: 'beside-prompt',
    requestId: 'site:beside-prompt',
    pins: 'view',
    stacks: 'cells',
    tree: {
      elements: ['Box', 'Text', 'Client'],
      onTerminal: { also: ['Image'] },
      hasNoHover: true,
      refusesProp: isBlur,
    },
    sample: ({ columns }) => ({ ...IDLE, maxColumns: columns, floatRows: 8, floatColumns: Math.max(columns, 40) }),
  },
  BesidePromptList: {
    surfaces: TERMINAL_AND_DESKTOP,
    region: 'beside-prompt',
    requestId: 'site:beside-prompt',
    heardBy: 'component',
    arranges: 'BesidePrompt',
    tree: ORDER_ONLY,
    sample: ({ plugin }) => ({ plugins: [plugin] }),
  },
  CodeBlock: {
    surfaces: TERMINAL,
    region: 'transcript',
    requestId: 'site:code-block:sample',
    pins: 'isClosed',
    sample: () => ({ language: 'js', source: SOURCE, isClosed: true }),
  },
  CommandOutput: {
    surfaces: SURFACES,
    region: 'transcript',
    requestId: 'command-sample',
    pins: 'command onScreen',
    sample: () => ({ command: 'cost', args: '', text: 'Total cost: $0.42 over 3 turns', isErrored: false }),
  },
  CommandRow: {
    surfaces: TERMINAL_AND_DESKTOP,
    region: 'footer',
    requestId: 'site:command-row:sample',
    heardBy: 'name',
    tree: {
      elements: ['Box', 'Text'],
      hasNoHover: true,
      refusesProp: (type, prop) => (type === 'Box' ? prop !== 'key' : !COMMAND_TEXT_PROPS.includes(prop)),
      engineNode: 'optional',
      isSmall: true,
    },
    sample: ({ plugin }) => ({ name: 'deploy', description: 'Ship the current branch', source: 'plugin', plugin }),
  },
  ContextMenu: {
    surfaces: ['desktop'],
    region: 'dialog',
    requestId: 'site:context-menu',
    stacks: 'rows',
    body: { columns: 30 },
    sample: () => ({
      row: { component: 'AssistantMessage', requestId: REPLY_ID },
      link: { href: 'https://example.com/docs/cart', text: 'the cart guide' },
      selection: { text: 'adds up each line' },
      code: { text: 'src/cart.js', isBlock: false },
    }),
  },
  InfoNotice: {
    surfaces: TERMINAL,
    region: 'transcript',
    requestId: 'notice-sample',
    pins: 'onScreen',
    sample: () => ({ text: 'This project sets its own model', command: '/model' }),
  },
  Pane: {
    surfaces: SURFACES,
    region: 'pane',
    requestId: 'pane',
    pins: 'placement view',
    sample: ({ plugin, columns, rows }) => ({
      title: plugin,
      isFocused: false,
      bodyColumns: columns,
      placement: 'dock',
      scroll: { offset: 0, bodyRows: rows },
      view: {},
    }),
  },
  Placed: {
    surfaces: SURFACES,
    region: 'transcript',
    requestId: PLACED_ID,
    pins: 'onScreen',
    sample: ({ plugin }) => ({ id: PLACED_ID, plugin }),
  },
  Placeholder: {
    surfaces: TERMINAL,
    region: 'prompt',
    requestId: 'site:placeholder',
    heardBy: 'component',
    tree: { onlyRewrites: 'Rewrite props.text in what next(e) gets, and return its answer.' },
    sample: () => ({ text: null, sessionId: SESSION_ID, file: 'cart.js' }),
  },
  PromptHint: {
    surfaces: ['terminal', 'desktop', 'mobile'],
    region: 'footer',
    requestId: 'prompt-hint',
    doubtedOn: ['desktop'],
    isShared: true,
    sample: () => ({ isDraft: false, isWorking: false, hint: '? for shortcuts' }),
  },
  SessionMode: {
    surfaces: TERMINAL_AND_DESKTOP,
    region: 'footer',
    requestId: 'session-mode',
    isShared: true,
    // Desktop cuts its mode chip at this width.
    body: { columns: 24, rows: 1 },
    sample: () => ({ modes: ['focus'] }),
  },
  Spinner: {
    surfaces: ['terminal', 'desktop', 'vscode'],
    region: 'transcript',
    requestId: SESSION_ID,
    sample: () => ({ word: 'Working', message: null, suffix: '…', mode: 'responding' }),
  },
  StatusLine: {
    surfaces: TERMINAL,
    region: 'footer',
    requestId: 'site:status-line',
    pins: 'isManaged isWorking maxRows columns',
    isShared: true,
    tree: { elements: ['Box', 'Text', 'Link'] },
    sample: ({ columns }) => ({ text: 'shop · main', isManaged: false, isWorking: false, maxRows: 5, columns }),
  },
  ToolGroup: {
    surfaces: SURFACES,
    region: 'transcript',
    requestId: 'collapsed-sample',
    pins: 'onScreen',
    sample: () => ({
      calls: [
        { ...SETTLED, tool_use_id: 'toolu_sample_grep', tool: 'Grep', input: { pattern: 'total', path: CWD } },
        { ...SETTLED, tool_use_id: 'toolu_sample_read', tool: 'Read', input: { file_path: `${CWD}/src/cart.js` } },
        { ...SETTLED, ...TEST_CALL, output: TEST_OUTPUT },
      ],
      isActive: false,
      isExpanded: false,
      isCallsOnly: true,
    }),
  },
  ToolProgress: {
    surfaces: TERMINAL,
    region: 'transcript',
    requestId: SAMPLE_TOOL_USE_ID,
    pins: 'tool_use_id',
    sample: () => ({
      tool_use_id: SAMPLE_TOOL_USE_ID,
      kind: 'background_hint',
      hint: '(ctrl+b to run in background)',
    }),
  },
  ToolResult: {
    surfaces: SURFACES,
    region: 'transcript',
    requestId: SAMPLE_TOOL_USE_ID,
    pins: 'tool_use_id onScreen',
    sample: () => ({
      tool_use_id: SAMPLE_TOOL_USE_ID,
      tool: 'Bash',
      output: TEST_OUTPUT,
      isErrored: false,
      isExpanded: false,
    }),
  },
  ToolUse: {
    surfaces: SURFACES,
    region: 'transcript',
    requestId: SAMPLE_TOOL_USE_ID,
    pins: 'tool_use_id onScreen',
    sample: () => ({ ...TEST_CALL, ...SETTLED, isExpanded: false, output: TEST_OUTPUT }),
  },
  TurnDuration: {
    surfaces: TERMINAL,
    region: 'transcript',
    requestId: 'turn-sample',
    pins: 'onScreen',
    sample: () => ({ word: 'Worked', durationMs: 64_000, isExpanded: false }),
  },
  Underlay: {
    surfaces: TERMINAL,
    region: 'backdrop',
    requestId: 'site:underlay',
    pins: 'view',
    stacks: 'cells',
    tree: { elements: ['Box', 'Text', 'Raster', 'Client'], hasNoHover: true, refusesProp: isBlur },
    sample: ({ columns, rows }) => ({ ...IDLE, columns, rows }),
  },
  UnderlayList: {
    surfaces: TERMINAL,
    region: 'backdrop',
    requestId: 'site:underlay',
    heardBy: 'component',
    arranges: 'Underlay',
    tree: ORDER_ONLY,
    sample: ({ plugin }) => ({ plugins: [plugin] }),
  },
  UserMessage: {
    surfaces: SURFACES,
    region: 'transcript',
    requestId: 'user-sample',
    pins: 'origin isExpanded task from onScreen',
    sample: () => ({ text: 'Where is the total worked out?', origin: { kind: 'composer' }, isExpanded: false }),
  },
  Welcome: {
    surfaces: TERMINAL,
    region: 'transcript',
    requestId: 'site:welcome',
    sample: () => ({
      version: MODELLED_VERSION,
      model: 'Sample model',
      plan: 'Preview',
      cwd: '~/shop',
      agent: null,
      isLive: true,
    }),
  },
}

/** The row of whatever an event names as its `component`. A plugin's own component has none. */
export const siteNamed = (name: unknown): SiteRow | undefined =>
  typeof name === 'string' && Object.hasOwn(SITES, name) ? SITES[name as Component] : undefined

export const raises = (surface: Surface, component: Component): boolean => SITES[component].surfaces.includes(surface)

/** A list is shown as the site whose answers it arranges. */
export const shownAs = (component: Component): Component => SITES[component].arranges ?? component

/** The list that arranges this site's answers, if it has one. */
export const arrangerOf = (component: Component): Component | undefined =>
  COMPONENTS.find(list => SITES[list].arranges === component)

/** Whether the site is drawn for one plugin at a time. */
export const isPluginsOwn = (component: Component): boolean =>
  SITES[component].stacks !== undefined || SITES[component].region === 'pane'

/** What the author of a hook on this site should be told about this surface, if anything. */
export function siteRemark(surface: Surface, component: Component): string | undefined {
  const { surfaces, doubtedOn } = SITES[component]
  if (!surfaces.includes(surface)) {
    const raisedOn = new Intl.ListFormat('en-GB').format(surfaces)
    return `${surface} does not ask for ${component}: it is raised on ${raisedOn} only.`
  }
  if (doubtedOn?.includes(surface)) {
    return `${surface} may not ask for ${component}: the contract lists it, but authors report that it never shows.`
  }
  return undefined
}
