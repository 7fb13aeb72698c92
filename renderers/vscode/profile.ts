import type { Profile } from '../dom/profile.ts'

const LINK = ['#4daafc', '#005fb8'] as const
const DESCRIPTION = ['#9d9d9d', '#616161'] as const

/** The roles and tokens follow the editor's Dark Modern and Light Modern themes. */
export const VSCODE: Profile = {
  asOf: '2026-12-25',
  standsFor: 'the VS Code extension 2.1.310; before 2.1.299 it drew no mod',

  type: { caption: [11, 16], footnote: [12, 18], body: [13, 19], heading: [15, 22], title: [18, 26] },
  weights: { regular: 400, medium: 500, semibold: 600, bold: 700 },
  verticalUnit: 1,
  steps: 'cells',
  border: { radius: 0, roundRadius: 6, inset: [4, 8] },

  centresRows: false,
  unbrokenWordLength: 0,
  detectsArt: false,
  truncation: 'end',
  hasHover: true,
  showsHotkeys: true,
  draws: { cards: false, dismiss: false, blur: false, imageBytes: false, toolRowCards: false },
  interactiveSvg: 'image',
  rebuildsOnDraw: false,
  nodeLimit: { AbovePrompt: 2000 },

  keys: {
    text: ['#cccccc', '#3b3b3b'],
    inactive: DESCRIPTION,
    subtle: ['#868686', '#767676'],
    inverseText: ['#1f1f1f', '#ffffff'],
    claude: ['#d97757', '#c6613f'],
    suggestion: LINK,
    permission: LINK,
    // Seen in the running extension: `success` is olive, and `warning` is grey.
    success: ['#8fa65a', '#587c0c'],
    warning: DESCRIPTION,
    error: ['#f85149', '#c72e0f'],
    promptBorder: ['#3c3c3c', '#cecece'],
    userMessageBackground: ['#313131', '#f3f3f3'],
  },
  roles: {
    page: ['#1f1f1f', '#ffffff'],
    pane: ['#181818', '#f8f8f8'],
    band: ['#252526', '#f8f8f8'],
    field: ['#313131', '#ffffff'],
    'field-line': ['#3c3c3c', '#cecece'],
    line: ['#3c3c3c', '#d4d4d4'],
    code: ['#ffffff08', '#00000006'],
    button: ['#313131', '#e5e5e5'],
    'button-text': ['#cccccc', '#3b3b3b'],
    primary: ['#0078d4', '#005fb8'],
    'primary-text': ['#ffffff', '#ffffff'],
    link: LINK,
    focus: ['#0078d4', '#005fb8'],
  },
  tokens: {
    keyword: ['#c586c0', '#9a00c2'],
    declaration: ['#569cd6', '#0000ff'],
    name: ['#dcdcaa', '#795e26'],
    parameter: ['#9cdcfe', '#001080'],
    string: ['#ce9178', '#a31515'],
    number: ['#b5cea8', '#07704a'],
    comment: ['#7cab66', '#007200'],
  },
}
