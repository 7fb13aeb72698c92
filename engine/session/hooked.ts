import { CORE_NOUNS, EVENTS, nounOf } from '../catalog/events.ts'
import { selects } from '../catalog/patterns.ts'
import type { Registration } from '../host/host-contract.ts'
import { type Component, COMPONENTS } from '../protocol/component.ts'
import { Problem } from '../protocol/problem.ts'
import { MODELLED_VERSION } from '../protocol/surface.ts'
import { SITES } from '../catalog/sites.ts'
import { didYouMean } from '../wording/did-you-mean.ts'

export const mayHearRender = ({ pattern }: Registration): boolean => selects(pattern, 'ui.render')

const matched = (matcher: unknown, key: string): unknown =>
  typeof matcher === 'object' && matcher !== null ? (matcher as Record<string, unknown>)[key] : undefined

/** The strings that a matcher gives for a key. Undefined when it gives none, or anything else, such as a RegExp. */
export function namesFor({ matcher }: Registration, key: string): string[] | undefined {
  const names = [matched(matcher, key)].flat()
  return names.every(name => typeof name === 'string') ? names : undefined
}

function findPluginsHooking(registrations: Registration[], component: Component): string[] {
  const names: string[] = [component, ...COMPONENTS.filter(list => SITES[list].arranges === component)]
  const hooks = registrations.filter(
    hook => mayHearRender(hook) && (namesFor(hook, 'component')?.some(name => names.includes(name)) ?? true),
  )
  return [...new Set(hooks.map(({ plugin }) => plugin))]
}

const hooking = new WeakMap<Registration[], Partial<Record<Component, readonly string[]>>>()

/** The plugins that may hear `ui.render` for a site or its list. It errs towards yes: the chain has the last word. */
export function pluginsHooking(registrations: Registration[], component: Component): readonly string[] {
  const known = hooking.get(registrations) ?? {}
  hooking.set(registrations, known)
  return (known[component] ??= findPluginsHooking(registrations, component))
}

/** The sites that some hook names. */
export function componentsNamed(registrations: Registration[]): Component[] {
  const names = registrations.filter(mayHearRender).flatMap(hook => namesFor(hook, 'component') ?? [])
  return COMPONENTS.filter(component => names.includes(component))
}

/** Claude Code loads a hook on a site that it does not have, so this is only remarked on. */
export function unknownSiteRemarks(registrations: Registration[]): string[] {
  const hooks = registrations.filter(({ pattern }) => pattern === 'ui.render')
  return hooks.flatMap(hook =>
    (namesFor(hook, 'component') ?? [])
      .filter(name => !COMPONENTS.some(known => known === name))
      .map(name => {
        const remark = `${hook.plugin} hooks the site "${name}", which Claude Code ${MODELLED_VERSION} does not have.`
        return [remark, didYouMean(name, COMPONENTS)].join(' ').trim()
      }),
  )
}

/** The first `requestId` that a plugin's hooks on a site name. */
export function requestIdNamed(
  registrations: Registration[],
  plugin: string,
  component: Component,
): string | undefined {
  return registrations
    .filter(hook => hook.plugin === plugin && namesFor(hook, 'component')?.includes(component))
    .flatMap(hook => namesFor(hook, 'requestId') ?? [])[0]
}

/** A plugin's own noun has events too, which are known here by the hooks on them. */
export function refuseUnknownEvent(registrations: Registration[], event: string): void {
  const noun = nounOf(event)
  const isHooked = ({ pattern }: Registration): boolean => nounOf(pattern) === noun && selects(pattern, event)
  if (EVENTS.has(event) || (!CORE_NOUNS.has(noun) && registrations.some(isHooked))) return
  throw new Problem(`Claude Code ${MODELLED_VERSION} has no event "${event}"`, {
    fix: didYouMean(event, [...EVENTS.keys()]) ?? '`modstage validate` lists the events that the mod hooks.',
  })
}
