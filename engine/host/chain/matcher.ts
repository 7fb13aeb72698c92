import { isRegExp } from 'node:util/types'
import { eventRow } from '../../catalog/events.ts'
import { siteNamed } from '../../catalog/sites.ts'
import { isFields, type Fields } from '../../protocol/fields.ts'
import type { Plugin } from './chain-types.ts'
import { selects } from '../../catalog/patterns.ts'

function fits(wanted: unknown, value: unknown): boolean {
  if (Array.isArray(wanted)) return wanted.some(one => fits(one, value))
  if (Array.isArray(value)) return value.some(one => fits(wanted, one))
  if (typeof wanted !== 'object' || wanted === null) return wanted === value
  if (isRegExp(wanted)) return value !== undefined && wanted.test(String(value))
  return isFields(value) && Object.entries(wanted).every(([key, one]) => fits(one, value[key]))
}

const isWildcard = (wanted: unknown): boolean => wanted === '*' || (Array.isArray(wanted) && wanted.includes('*'))

function hearsSite({ component: wanted, plugin }: Fields, component: unknown): boolean {
  const heardBy = siteNamed(component)?.heardBy
  if (heardBy === 'name') return [wanted].flat().includes(component) && !isWildcard(wanted)
  if (heardBy === 'component') return wanted !== undefined
  const isPluginsOwn = /^[a-z]/.test(String(component))
  return !isPluginsOwn || plugin !== undefined
}

/** Whether one of this plugin's hooks, with this matcher, hears an input. */
export function matches(matcher: Fields, plugin: string, event: string, fields: Fields): boolean {
  const isOwned = eventRow(event).owner !== undefined
  if (isOwned && matcher.plugin === undefined && fields.plugin !== undefined && fields.plugin !== plugin) return false
  if (event === 'ui.render' && !hearsSite(matcher, fields.component)) return false
  for (const key in matcher) {
    const isDefaultKey = (isOwned && key === 'plugin') || (event === 'ui.render' && key === 'component')
    if (!(isDefaultKey && isWildcard(matcher[key])) && !fits(matcher[key], fields[key])) return false
  }
  return true
}

/** A copy of a matcher that the mod can no longer change. Throws for what Claude Code does not load. */
export function readMatcher(value: unknown, path = 'matcher'): unknown {
  if (isRegExp(value)) {
    const flag = /[gy]/.exec(value.flags)?.[0]
    if (flag) throw new TypeError(`${path} is a RegExp with the ${flag} flag, which keeps a place between tests`)
    return new RegExp(value.source, value.flags)
  }
  if (Array.isArray(value)) return Array.from(value, (one, index) => readMatcher(one, `${path}[${index}]`))
  if (isFields(value)) {
    return Object.fromEntries(Object.entries(value).map(([key, one]) => [key, readMatcher(one, `${path}.${key}`)]))
  }
  if (typeof value === 'function' || value === undefined) {
    throw new TypeError(`${path} is ${value ? 'a function' : 'undefined'}; a matcher holds data and RegExps`)
  }
  return value
}

/** Whether any of a plugin's hooks hears this input of an event. */
export const pluginHears = ({ name, hooks }: Plugin, event: string, input: Fields): boolean =>
  hooks.some(({ pattern, matcher = {} }) => selects(pattern, event) && matches(matcher, name, event, input))
