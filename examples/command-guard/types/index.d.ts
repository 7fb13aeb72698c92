export type Stopped = { command: string; advice: string }

declare module 'claude-code' {
  interface PluginState {
    'command-guard': { stopped: Stopped | null }
  }
}
