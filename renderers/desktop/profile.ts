import type { Profile } from '../dom/profile.ts'
import { DESIGN_SYSTEM } from './design-system.ts'

const BLUE = ['#6da7ec', '#184f95'] as const

export const DESKTOP: Profile = {
  asOf: '2026-12-25',
  standsFor: 'the Code tab of Claude Desktop 2.26454 to 5.11492, compact density',

  type: { caption: [11, 17], footnote: [12, 15], body: [13, 19], heading: [14, 18], title: [20, 25] },
  weights: { regular: 400, medium: 500, semibold: 580, bold: 600 },
  verticalUnit: 0.5,
  steps: {
    padding: { xs: 4, sm: 6, md: 8, lg: 12, xl: 20 },
    gap: { xs: 6, sm: 8, md: 12, lg: 20, xl: 32 },
  },
  border: { radius: 6, roundRadius: 10, inset: [8, 12] },

  centresRows: true,
  unbrokenWordLength: 24,
  detectsArt: true,
  truncation: 'end',
  hasHover: true,
  showsHotkeys: true,
  draws: { cards: true, dismiss: true, blur: true, imageBytes: true, toolRowCards: false },
  interactiveSvg: 'bare-frame',
  rebuildsOnDraw: true,
  nodeLimit: { Pane: 2000, Client: 2000 },

  keys: {
    text: ['#f0efec', '#0b0b0b'],
    inactive: ['#c3c2b7', '#52514e'],
    subtle: ['#898781', '#898781'],
    inverseText: ['#0b0b0b', '#f9f9f7'],
    claude: ['#c6613f', '#c6613f'],
    suggestion: BLUE,
    permission: BLUE,
    success: ['#4cc26b', '#1c7a36'],
    warning: ['#e5b93c', '#8a6100'],
    error: ['#ff8a80', '#b3261e'],
    promptBorder: ['#363635', '#d9d8d4'],
    // It resolves, but could not be told from the pane.
    userMessageBackground: ['#1a1a19', '#ffffff'],
  },
  roles: {
    page: ['#151515', '#fcfcfb'],
    pane: ['#1a1a19', '#ffffff'],
    band: ['#212121', '#f4f3f0'],
    field: ['#20201f', '#ffffff'],
    'field-line': ['#363635', '#d9d8d4'],
    line: ['#ffffff1a', '#0b0b0b1a'],
    code: ['#ffffff0a', '#0b0b0b08'],
    button: ['#3a3936', '#e6e6e4'],
    'button-text': ['#f0efec', '#0b0b0b'],
    primary: ['#f0efec', '#0b0b0b'],
    'primary-text': ['#0b0b0b', '#f9f9f7'],
    link: BLUE,
    focus: ['#6da7ec', '#2f74cf'],
  },
  tokens: {
    keyword: ['#e39ae8', '#8d2a9c'],
    declaration: ['#e39ae8', '#8d2a9c'],
    name: ['#8bbcf5', '#1a55a3'],
    parameter: ['#f0b27f', '#8f4a0d'],
    string: ['#96d6a0', '#1a6b31'],
    number: ['#7fd4d4', '#09666b'],
    comment: ['#b0aea5', '#605e59'],
  },
  design: DESIGN_SYSTEM,
}
