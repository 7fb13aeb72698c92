/** Every site that `ui.render` is raised for. */
export const COMPONENTS = [
  'AbovePrompt',
  'AbovePromptList',
  'AgentRow',
  'Ask',
  'AskUserQuestion',
  'AssistantMessage',
  'Backdrop',
  'BesidePrompt',
  'BesidePromptList',
  'CodeBlock',
  'CommandOutput',
  'CommandRow',
  'ContextMenu',
  'InfoNotice',
  'Pane',
  'Placed',
  'Placeholder',
  'PromptHint',
  'SessionMode',
  'Spinner',
  'StatusLine',
  'ToolGroup',
  'ToolProgress',
  'ToolResult',
  'ToolUse',
  'TurnDuration',
  'Underlay',
  'UnderlayList',
  'UserMessage',
  'Welcome',
] as const
export type Component = (typeof COMPONENTS)[number]

/** The part of a surface's frame that a site is drawn in. */
export type Region = 'pane' | 'band' | 'transcript' | 'prompt' | 'beside-prompt' | 'footer' | 'dialog' | 'backdrop'
