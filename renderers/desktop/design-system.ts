import { MEANINGS, MESSAGE_COLORS } from '../../engine/catalog/theme/parts.ts'
import type { DesignSystem } from '../dom/profile.ts'

const named = (prefix: string, names: string): string[] => names.split(' ').map(name => `${prefix}-${name}`)
const FILLS = 'fill fill-hover on'

const TEXT_OF = {
  accent: ['#6da7ec', '#184f95'],
  danger: ['#ff8a80', '#b3261e'],
  success: ['#4cc26b', '#1c7a36'],
  warning: ['#e5b93c', '#8a6100'],
  pro: ['#b9a3f5', '#5b3fb0'],
} as const

/** The own colours of all but the text are ours, worked out from it. */
function rolesOf(meaning: (typeof MEANINGS)[number]): DesignSystem['roles'] {
  const [dark, light] = TEXT_OF[meaning]
  const step = (name: string | number) => `role-${meaning}-${name}`
  return {
    [`text-${meaning}`]: { token: [step(meaning === 'success' ? 400 : 300), step(600)], own: [dark, light] },
    [`fill-${meaning}`]: { token: [step('fill'), step('fill')], own: [light, light] },
    [`on-${meaning}`]: { token: [step('on'), step('on')], own: ['#ffffff', '#ffffff'] },
    [`bg-${meaning}`]: { token: [step(800), step(100)], own: [`${dark}26`, `${light}26`] },
    [`border-${meaning}`]: { token: [step(700), step(250)], own: [`${dark}66`, `${light}66`] },
  }
}

const INK = { token: ['gray-0', 'gray-900'], own: ['#ffffff', '#0b0b0b'] } as const

/** How a theme's `colors` reach the screen, from what public theme mods set and say. docs/themes.md gives the basis. */
export const DESIGN_SYSTEM: DesignSystem = {
  tokens: [
    ...named('gray', '0 10 20 30 40 50 60 70 80 90 100 150 200 250 300 350 400 450 500 550 600 650 700 750'),
    ...named('gray', '800 810 820 830 840 850 860 870 880 890 900'),
    ...named('role-accent', `50 100 250 300 400 450 600 700 800 850 ${FILLS}`),
    ...named('role-danger', `100 250 300 400 450 600 700 800 ${FILLS}`),
    ...named('role-success', `100 250 400 450 600 700 800 ${FILLS}`),
    ...named('role-warning', `100 200 250 300 600 700 800 ${FILLS}`),
    ...named('role-pro', `100 250 300 400 450 600 700 800 ${FILLS}`),
    ...named('role-tooltip', 'bg fg'),
    ...named('fill-git', 'added modified'),
    ...named('text-git', 'added removed modified merged closed conflicting draft'),
    ...MESSAGE_COLORS,
  ],
  roles: {
    'surface-0': { token: ['gray-900', 'gray-20'], own: ['#0b0b0b', '#f9f9f7'] },
    'surface-1': { token: ['gray-850', 'gray-10'], own: ['#151515', '#fcfcfb'] },
    'surface-2': { token: ['gray-830', 'gray-0'], own: ['#1a1a19', '#ffffff'] },
    'surface-3': { token: ['gray-800', 'gray-0'], own: ['#20201f', '#ffffff'] },
    'text-primary': { token: ['gray-50', 'gray-900'], own: ['#f0efec', '#0b0b0b'] },
    'text-secondary': { token: ['gray-200', 'gray-600'], own: ['#c3c2b7', '#52514e'] },
    'text-muted': { token: ['gray-400', 'gray-400'], own: ['#898781', '#898781'] },
    'text-disabled': { ...INK, alpha: 0.35 },
    'fill-primary': INK,
    'on-primary': { token: ['gray-900', 'gray-0'], own: ['#0b0b0b', '#ffffff'] },
    border: { ...INK, alpha: 0.1 },
    'border-strong': { ...INK, alpha: 0.2 },
    'border-stronger': { ...INK, alpha: 0.4 },
    ...Object.assign({}, ...MEANINGS.map(rolesOf)),
    // These three are ours: the declarations name no role for a card, a plain button or a code block.
    card: { token: ['gray-800', 'gray-40'], own: ['#212121', '#f4f3f0'] },
    control: { ...INK, alpha: 0.14 },
    wash: { ...INK, alpha: 0.04 },
  },
  paints: {
    'surface-0': ['inverseText'],
    'surface-1': ['page'],
    'surface-2': ['pane', 'userMessageBackground'],
    'surface-3': ['field'],
    'text-primary': ['text', 'button-text'],
    'text-secondary': ['inactive', 'token-comment'],
    'text-muted': ['subtle'],
    'fill-primary': ['primary'],
    'on-primary': ['primary-text'],
    border: ['line'],
    'border-strong': ['field-line', 'promptBorder'],
    'text-accent': ['suggestion', 'permission', 'link', 'token-name'],
    'fill-accent': ['focus', 'send'],
    'on-accent': ['send-text'],
    'text-danger': ['error'],
    'text-success': ['success', 'token-string'],
    'text-warning': ['warning', 'token-parameter', 'token-number'],
    'text-pro': ['token-keyword', 'token-declaration'],
    card: ['band'],
    control: ['button'],
    wash: ['code'],
  },
}
