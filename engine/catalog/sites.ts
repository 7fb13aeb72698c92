import type { Component, Region } from '../protocol/component.ts'
import { SURFACES, type Surface } from '../protocol/surface.ts'

export type SiteEntry = {
  /** The surfaces that raise `ui.render` for it. */
  surfaces: readonly Surface[]
  region: Region
  /** The one instance's `requestId`, or a believable one where there can be many. */
  requestId: string
  /** The site whose answers this one arranges. */
  arranges?: Component
}

const TERMINAL = ['terminal'] as const
const TERMINAL_AND_DESKTOP = ['terminal', 'desktop'] as const

export const SAMPLE_TOOL_USE_ID = 'toolu_sample'

const row = (requestId: string, surfaces: readonly Surface[] = SURFACES): SiteEntry => ({
  surfaces,
  region: 'transcript',
  requestId,
})

export const SITES: Record<Component, SiteEntry> = {
  AbovePrompt: { surfaces: SURFACES, region: 'band', requestId: 'above-prompt' },
  AbovePromptList: { surfaces: SURFACES, region: 'band', requestId: 'above-prompt', arranges: 'AbovePrompt' },
  AgentRow: { surfaces: SURFACES, region: 'footer', requestId: 'agent-sample' },
  Ask: { surfaces: TERMINAL, region: 'dialog', requestId: `site:ask:${SAMPLE_TOOL_USE_ID}` },
  AskUserQuestion: { surfaces: SURFACES, region: 'dialog', requestId: SAMPLE_TOOL_USE_ID },
  AssistantMessage: row('assistant-sample'),
  Backdrop: { surfaces: ['desktop', 'mobile'], region: 'backdrop', requestId: 'site:backdrop' },
  BesidePrompt: { surfaces: TERMINAL_AND_DESKTOP, region: 'beside-prompt', requestId: 'site:beside-prompt' },
  BesidePromptList: {
    surfaces: TERMINAL_AND_DESKTOP,
    region: 'beside-prompt',
    requestId: 'site:beside-prompt',
    arranges: 'BesidePrompt',
  },
  CodeBlock: row('site:code-block:sample', TERMINAL),
  CommandOutput: row('command-sample'),
  CommandRow: { surfaces: TERMINAL_AND_DESKTOP, region: 'footer', requestId: 'site:command-row:sample' },
  ContextMenu: { surfaces: ['desktop'], region: 'dialog', requestId: 'site:context-menu' },
  InfoNotice: row('notice-sample', TERMINAL),
  Pane: { surfaces: SURFACES, region: 'pane', requestId: 'pane' },
  Placed: row('placed-sample'),
  Placeholder: { surfaces: TERMINAL, region: 'prompt', requestId: 'site:placeholder' },
  PromptHint: { surfaces: ['terminal', 'desktop', 'mobile'], region: 'footer', requestId: 'prompt-hint' },
  SessionMode: { surfaces: TERMINAL_AND_DESKTOP, region: 'footer', requestId: 'session-mode' },
  Spinner: row('session-sample', ['terminal', 'desktop', 'vscode']),
  StatusLine: { surfaces: TERMINAL, region: 'footer', requestId: 'site:status-line' },
  ToolGroup: row('collapsed-sample'),
  ToolProgress: row(SAMPLE_TOOL_USE_ID, TERMINAL),
  ToolResult: row(SAMPLE_TOOL_USE_ID),
  ToolUse: row(SAMPLE_TOOL_USE_ID),
  TurnDuration: row('turn-sample', TERMINAL),
  Underlay: { surfaces: TERMINAL, region: 'backdrop', requestId: 'site:underlay' },
  UnderlayList: { surfaces: TERMINAL, region: 'backdrop', requestId: 'site:underlay', arranges: 'Underlay' },
  UserMessage: row('user-sample'),
  Welcome: row('site:welcome', TERMINAL),
}

export const raises = (surface: Surface, component: Component): boolean => SITES[component].surfaces.includes(surface)

/** A list is shown as the site whose answers it arranges. */
export const shownAs = (component: Component): Component => SITES[component].arranges ?? component

/** Where the contract says that a surface raises a site, and authors report that it does not. */
const DOUBTED: Partial<Record<Surface, readonly Component[]>> = {
  desktop: ['PromptHint'],
  mobile: ['AbovePrompt', 'AbovePromptList'],
}

/** What the author of a hook on this site should be told about this surface, if anything. */
export function siteRemark(surface: Surface, component: Component): string | undefined {
  if (!raises(surface, component)) {
    const raisedOn = new Intl.ListFormat('en-GB').format(SITES[component].surfaces)
    return `${surface} does not ask for ${component}: it is raised on ${raisedOn} only.`
  }
  if (DOUBTED[surface]?.includes(component)) {
    return `${surface} may not ask for ${component}: the contract lists it, but authors report that it never shows.`
  }
  return undefined
}
