export type Meter = { turns: number; tools: number; seconds: number; contextPercent: number }

declare module 'claude-code' {
  interface PluginState {
    'turn-meter': { meter: Meter }
  }
}
