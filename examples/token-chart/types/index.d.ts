export type TokensByTurn = number[]

declare module 'claude-code' {
  interface PluginState {
    'token-chart': { turns: TokensByTurn }
  }
}
