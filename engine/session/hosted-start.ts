import { basename } from 'node:path'
import { isHosting } from '../protocol/surface.ts'
import type { Stage } from './stage.ts'

/** The likely reason why a mod has drawn or registered nothing under an app, when it is the way that apps start it. */
export function hostedStartRemark({ stages, mods, options }: Stage): string | undefined {
  const { surface } = stages.own
  if (!isHosting(surface) || options.story.test) return undefined
  const { registrations } = mods.runtime
  const hook = registrations.find(({ asksForSurface }) => asksForSurface)
  if (!hook || registrations.some(({ plugin, pattern }) => plugin === hook.plugin && pattern === 'session.attach'))
    return undefined
  const where = hook.place ? ` (${basename(hook.place.file)}:${hook.place.line})` : ''
  return (
    `${surface} starts a mod with isInteractive: false and no surface, and attaches afterwards. ` +
    `The session.start hook of ${hook.plugin}${where} looks at those, so do the same work in a session.attach hook.`
  )
}
