import { DESKTOP } from '../desktop/profile.ts'
import type { Profile } from '../dom/profile.ts'

/** The rules come from the contract. Nobody has published a size or a colour, so every number here is ours. */
export const MOBILE: Profile = {
  asOf: '2026-12-25',
  standsFor: 'the mobile apps as the 2.1.358 contract describes them',

  type: { caption: [11, 15], footnote: [12, 17], body: [14, 21], heading: [16, 22], title: [21, 27] },
  weights: { regular: 400, medium: 500, semibold: 600, bold: 700 },
  verticalUnit: 1,
  steps: {
    padding: { xs: 4, sm: 8, md: 12, lg: 16, xl: 24 },
    gap: { xs: 4, sm: 8, md: 12, lg: 16, xl: 24 },
  },
  border: { radius: 8, roundRadius: 14, inset: [8, 12] },

  centresRows: false,
  unbrokenWordLength: 0,
  detectsArt: false,
  truncation: 'phone',
  hasHover: false,
  showsHotkeys: false,
  draws: { cards: false, dismiss: false, blur: false, imageBytes: false, toolRowCards: true },
  interactiveSvg: 'fitted-frame',
  rebuildsOnDraw: false,
  nodeLimit: {},

  keys: { ...DESKTOP.keys, promptBorder: ['#3d3c39', '#e0ded6'], userMessageBackground: ['#2b2a28', '#efede6'] },
  roles: {
    ...DESKTOP.roles,
    page: ['#161615', '#f8f7f3'],
    pane: ['#232322', '#ffffff'],
    band: ['#232322', '#ffffff'],
    field: ['#2e2d2b', '#f1f0eb'],
    'field-line': ['#3d3c39', '#e0ded6'],
    button: ['#3a3936', '#eceae3'],
    primary: ['#b4532f', '#b4532f'],
    'primary-text': ['#ffffff', '#ffffff'],
  },
  tokens: DESKTOP.tokens,
  design: DESKTOP.design,
}
