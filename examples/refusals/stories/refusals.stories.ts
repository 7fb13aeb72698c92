import type { Story } from 'modstage'

// A refusal fails a story, unless the story expects it.
export default [
  {
    name: 'a fractional generation',
    rows: 24,
    steps: [{ command: 'refuse generation' }],
    expect: { fault: 'Image source.generation must be a whole number when given' },
  },
  {
    name: 'bytes that are no png',
    rows: 24,
    steps: [{ command: 'refuse png' }],
    expect: { fault: 'Image source.png does not start as a PNG file does' },
  },
  {
    name: 'an svg that is too long',
    rows: 24,
    steps: [{ command: 'refuse svg' }],
    expect: { fault: 'Svg source longer than 131072 characters', surfaces: ['desktop', 'vscode', 'mobile'] },
  },
] satisfies Story[]
