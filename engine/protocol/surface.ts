export const SURFACES = ['terminal', 'desktop', 'vscode', 'mobile'] as const
export type Surface = (typeof SURFACES)[number]

/** These apps run Claude Code as a child, and attach to it once it has started. */
export const isHosting = (surface: Surface): boolean => surface === 'desktop' || surface === 'vscode'

export const THEMES = ['dark', 'light'] as const
export type Theme = (typeof THEMES)[number]

/** What each surface's frames rest on. Only the terminal can be held against the real thing. */
export const EVIDENCE = {
  terminal: 'recorded',
  desktop: 'modelled',
  vscode: 'partly known',
  mobile: 'from the contract',
} as const satisfies Record<Surface, string>

/** The Claude Code build whose behaviour modstage follows. */
export const MODELLED_VERSION = '2.1.358'
