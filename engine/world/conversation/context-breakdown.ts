import type { Usage } from '../../transcript/entry.ts'

const SKILL = { name: 'code-review', source: 'built-in', tokens: 2100 }
/** No transcript says how the context divides, so these are typical sizes, and the rest is counted as messages. */
const FIXED_PARTS = [
  { id: 'system_prompt', name: 'System prompt', tokens: 2400, color: 'promptBorder' },
  { id: 'system_tools', name: 'System tools', tokens: 10_200, color: 'inactive' },
  { id: 'skills', name: 'Skills', tokens: SKILL.tokens, color: 'warning' },
]
const BUFFER_TOKENS = 33_000
const GRID_SIDE = 10

type Context = { tokens: number | undefined; window: number; model: string; apiUsage: Usage | undefined }

/** `claude-opus-5-6` is `Opus 5.6`. */
const labelOf = (model: string): string =>
  model.replace(
    /^claude-([a-z])([a-z]+)-(\d+)-(\d\d?)\b.*/,
    (_, first: string, rest, major, minor) => `${first.toUpperCase()}${rest} ${major}.${minor}`,
  )

export function contextBreakdown({ tokens = 0, window, model, apiUsage }: Context) {
  const fixed = FIXED_PARTS.reduce((sum, part) => sum + part.tokens, 0)
  const totalTokens = Math.max(tokens, fixed)
  const free = Math.max(0, window - totalTokens - BUFFER_TOKENS)
  const messages = { id: 'messages', name: 'Messages', tokens: totalTokens - fixed, color: 'permission' }
  const categories = [
    ...[...FIXED_PARTS, messages].map(part => ({ ...part, kind: 'used' })),
    { id: 'autocompact_buffer', name: 'Autocompact buffer', tokens: BUFFER_TOKENS, color: 'inactive', kind: 'buffer' },
    { id: 'free_space', name: 'Free space', tokens: free, color: 'promptBorder', kind: 'free' },
  ]
    .filter(part => part.tokens > 0)
    .map(part => ({ ...part, isDeferred: false }))
  const squaresOf = (kind: string) =>
    categories
      .filter(part => part.kind === kind)
      .flatMap(part => {
        const share = (part.tokens / window) * GRID_SIDE ** 2
        const square = { color: part.color, isFilled: true, categoryName: part.name, tokens: part.tokens }
        return Array.from({ length: Math.min(Math.ceil(share), GRID_SIDE ** 2) }, (_, index) => ({
          ...square,
          percentage: Math.round(share),
          squareFullness: Math.min(1, share - index),
        }))
      })
  const [used, buffer] = [squaresOf('used'), squaresOf('buffer')]
  const squares = [
    ...used,
    ...squaresOf('free').slice(0, Math.max(0, GRID_SIDE ** 2 - used.length - buffer.length)),
    ...buffer,
  ]
  return {
    categories,
    totalTokens,
    maxTokens: window,
    rawMaxTokens: window,
    autocompactSource: 'model-default',
    percentage: Math.round((totalTokens / window) * 100),
    gridRows: Array.from({ length: GRID_SIDE }, (_, row) => squares.slice(row * GRID_SIDE, (row + 1) * GRID_SIDE)),
    model,
    memoryFiles: [],
    mcpTools: [],
    agents: [],
    slashCommands: { totalCommands: 1, includedCommands: 1, tokens: SKILL.tokens },
    skills: { totalSkills: 1, includedSkills: 1, tokens: SKILL.tokens, skillFrontmatter: [SKILL] },
    autoCompactThreshold: window - BUFFER_TOKENS,
    isAutoCompactEnabled: true,
    apiUsage: apiUsage ?? null,
    messageBreakdown: {
      toolCallTokens: 0,
      toolResultTokens: 0,
      attachmentTokens: 0,
      assistantMessageTokens: 0,
      userMessageTokens: 0,
      redirectedContextTokens: 0,
      unattributedTokens: messages.tokens,
      toolCallsByType: [],
      attachmentsByType: [],
    },
    modelLabel: labelOf(model),
    isPersistedOffBox: false,
  }
}
