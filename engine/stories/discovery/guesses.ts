import { selectedEvents, selects } from '../../catalog/patterns.ts'
import { dirname, join, resolve } from 'node:path'
import type { Registration } from '../../host/host-contract.ts'
import type { LoadedMod } from '../../loader/loaded-mod.ts'
import { isFile } from '../../loader/read-text.ts'
import { COMPONENTS } from '../../protocol/component.ts'
import type { Step } from '../../protocol/step.ts'
import { SITES } from '../../catalog/sites.ts'
import { type Fields, fieldsOf } from '../../protocol/fields.ts'
import { asString } from '../../transcript/fields.ts'

/** What a mod says about itself, turned into things that are worth trying. */

export type MountStep = Extract<Step, { mount: unknown }>

const MAX_CHOICES = 3
const MAX_OPTION_VARIANTS = 6

export const FREE_TEXT = 'Keep the temperatures in Celsius'

/** What to type for a placeholder in a command's `argumentHint`. The first that fits is taken. */
const PLACEHOLDERS: [RegExp, string][] = [
  [/dir|folder/i, 'src'],
  [/path|file/i, 'README.md'],
  [/url|link/i, 'https://example.com'],
  [/^(n|id|num(ber)?|count|min(ute)?s?|sec(ond)?s?)$/i, '3'],
  [/./, FREE_TEXT],
]

export function argumentsFor(hint = ''): string[] {
  const first = (/^\s*[[<]([^\]>]*)/.exec(hint)?.[1] ?? hint).trim()
  if (first.includes('|')) {
    const choices = first.split('|').flatMap(choice => /^\s*([\w-]+)\s*$/.exec(choice)?.[1] ?? [])
    return choices.filter(choice => !/^(off|clear|reset|close|stop|hide|help)$/.test(choice)).slice(0, MAX_CHOICES)
  }
  return PLACEHOLDERS.filter(([pattern]) => pattern.test(first))
    .slice(0, 1)
    .map(([, text]) => text)
}

/** A matcher's first choice for a key, when that is plain data. */
function literal(matcher: unknown): unknown {
  const first: unknown = Array.isArray(matcher) ? matcher[0] : matcher
  return typeof first === 'object' || first === undefined ? undefined : first
}

export const hears = (hooks: Registration[], events: RegExp): boolean =>
  hooks.some(({ pattern }) => selectedEvents(pattern).some(event => events.test(event)))

/** The name of a command, a button or a tool that takes content away, or leads away from it. */
export const UNDOES =
  /\b(off|clear|reset|close|stop|hide|help|rm|del|delete|remove|wipe|purge|erase|discard|cancel|quit|exit|dismiss|undo|forget|disable|back|unpin)\b|[✕✖×✗]|关闭|關閉|删除|刪除|清[除空]|取消|閉じる|削除|닫기|삭제/i

export const hooksRender = (registrations: Registration[], name: string): boolean =>
  registrations.some(({ plugin, pattern }) => plugin === name && selects(pattern, 'ui.render'))

/** A step for each site that the mod's `ui.render` hooks name, with the id and the props that they match on. */
export function hookedSites(registrations: Registration[], { name: plugin, modules }: LoadedMod): MountStep[] {
  // A hook whose matcher names no site tells them apart itself, so their names are in its code.
  const quoted = (): string[] =>
    COMPONENTS.filter(name => modules.some(({ code }) => new RegExp(`['"]${name}['"]`).test(code)))
  const steps = registrations
    .filter(hook => hook.plugin === plugin && hook.pattern === 'ui.render')
    .flatMap(hook => {
      const matcher = hook.matcher ?? {}
      const requestId = asString(literal(matcher.requestId))
      const props = Object.entries(fieldsOf(matcher.props)).filter(([, value]) => literal(value) !== undefined)
      const named = matcher.component === undefined ? quoted() : [matcher.component].flat()
      return COMPONENTS.filter(component => named.includes(component)).map((component): MountStep => {
        // Many bands show only while Claude works.
        const working = SITES[component].region === 'band' && { isWorking: true }
        const given = { ...working, ...Object.fromEntries(props.map(([name, value]) => [name, literal(value)])) }
        return {
          mount: component,
          ...(requestId && { requestId }),
          ...(Object.keys(given).length > 0 && { props: given }),
        }
      })
    })
  return [...new Map(steps.map(step => [`${step.mount} ${step.requestId}`, step])).values()]
}

/** Each switch and choice of `userConfig`, set to something other than its default. */
export function optionVariants({ manifest }: LoadedMod): Fields[] {
  return Object.entries(manifest.userConfig ?? {})
    .flatMap(([name, field]) => {
      const choices = field.type === 'boolean' ? [true, false] : ([field.options, field.enum].find(Array.isArray) ?? [])
      return choices.filter(choice => choice !== (field.default ?? false)).map(choice => ({ [name]: choice }))
    })
    .slice(0, MAX_OPTION_VARIANTS)
}

/** The plugins that the manifest depends on, each with its folder when that is beside the mod's own. */
export function dependenciesOf({ manifest, root }: LoadedMod): { name: string; folder?: string }[] {
  const declared: unknown[] = Array.isArray(manifest.dependencies) ? manifest.dependencies : []
  return declared.flatMap(dependency => {
    const name = /^[\w-][\w.-]*/.exec(asString(dependency) ?? asString(fieldsOf(dependency).name) ?? '')?.[0]
    if (name === undefined) return []
    const folder = join(dirname(resolve(root)), name)
    return [isFile(join(folder, 'hooks', 'hooks.json')) ? { name, folder } : { name }]
  })
}
