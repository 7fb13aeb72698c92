import type { Story } from 'modstage'

const page = (name: string): Story => ({ name, themes: ['dark', 'light'], steps: [{ command: `gallery ${name}` }] })

export default [
  { name: 'every element', themes: ['dark', 'light'], steps: [{ command: 'gallery' }] },
  ...['text', 'layout', 'controls', 'documents'].map(page),
  { ...page('backdrop'), surfaces: ['desktop', 'mobile'] },
  {
    name: 'hover',
    surfaces: ['terminal', 'desktop', 'vscode'],
    steps: [{ command: 'gallery layout' }, { hover: { text: 'Point here' } }],
  },
  {
    name: 'a phone with large text',
    surfaces: ['mobile'],
    device: { largeText: true },
    steps: [{ command: 'gallery text' }],
  },
  {
    name: 'a phone with no fields',
    surfaces: ['mobile'],
    device: { noFields: true },
    steps: [{ command: 'gallery controls' }],
  },
] satisfies Story[]
