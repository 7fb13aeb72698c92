import type { Step, Story } from 'modstage'

const turns = [420, 980, 760, 1840, 2600, 1320, 540, 1660, 3100, 2240, 900, 1480].map((tokens, index): Step => {
  const usage = {
    model: 'sample',
    input_tokens: 12,
    output_tokens: tokens,
    cache_read_input_tokens: 0,
    cache_creation_input_tokens: 0,
  }
  const input = {
    turnId: `turn-${index}`,
    answer: 'Done.',
    reason: 'answer',
    durationMs: 8000,
    isAborted: false,
    usage,
  }
  return { event: 'turn.complete', input }
})
const steps = [...turns, { command: 'tokens' }]

export default [
  { name: 'twelve turns', rows: 24, steps },
  { name: 'a terminal with graphics', rows: 24, surfaces: ['terminal'], device: { graphics: true }, steps },
] satisfies Story[]
