import type { Story } from 'modstage'

const context = { tokens: 172_000, window: 200_000, percent: 86 }

export default [
  { name: 'after a conversation', transcript: 'sample', themes: ['dark', 'light'] },
  {
    name: 'context nearly full',
    transcript: 'sample',
    steps: [{ event: 'session.measure', input: { context, rateLimits: [], changed: ['context'] } }],
  },
] satisfies Story[]
