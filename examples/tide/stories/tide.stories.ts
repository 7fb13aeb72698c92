import type { Story } from 'modstage'

export default [
  { name: 'calm water', surfaces: ['desktop', 'mobile'] },
  {
    name: 'a click on the water',
    surfaces: ['desktop'],
    themes: ['dark'],
    steps: [{ click: [36, 26] }, { advance: 500 }],
  },
] satisfies Story[]
