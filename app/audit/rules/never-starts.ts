import type { Host, Registration } from '../../../engine/host/host-contract.ts'
import { fieldsOf } from '../../../engine/protocol/fields.ts'
import { isHosting, type Surface } from '../../../engine/protocol/surface.ts'
import { fingerprint } from '../examine.ts'
import type { Flaw } from '../flaw.ts'
import type { Playing, Take } from '../take.ts'
import { withMembers } from '../../../engine/host/with-members.ts'

/** A host under which a mod starts as its author expects: interactive, and on a surface. */
const startingOn = (host: Host, surface: Surface): Host => ({
  ...host,
  async open(options) {
    const runtime = await host.open(options)
    return withMembers(runtime, {
      raise: (event, input, how) =>
        runtime.raise(
          event,
          event === 'session.start' ? { ...fieldsOf(input), isInteractive: true, surface } : input,
          how,
        ),
    })
  },
})

/** An app starts a mod with no surface. It is a flaw when the story would end another way if the app did not. */
export async function neverStarts(take: Take, hooks: Registration[]): Promise<Flaw[]> {
  const { audit, route, surface, story } = take
  const hook = hooks.find(({ asksForSurface }) => asksForSurface)
  if (!hook || !isHosting(surface) || story.test || hooks.some(({ pattern }) => pattern === 'session.attach')) return []
  const atEnd = async ({ player }: Playing): Promise<string> => {
    const drawings = take.ownSites(player.frame()).map(site => site.tree && fingerprint(site.tree, site))
    return JSON.stringify([drawings, (await player.inspect()).commands])
  }
  const hoped = await take.play(route, { host: startingOn(audit.host, surface), atEnd })
  const real = hoped && (await take.play(route, { atEnd }))
  if (real === undefined || real === hoped) return []
  return [
    {
      rule: 'site-not-raised',
      at: { place: hook.place },
      isCertain: true,
      message: `The mod does not start under ${surface}, which raises session.start with isInteractive: false and no surface`,
      fix: 'Do the same work in a session.attach hook.',
    },
  ]
}
