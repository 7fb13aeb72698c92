import type { Registration } from '../../../engine/host/host-contract.ts'
import type { Surface } from '../../../engine/protocol/surface.ts'
import { componentsNamed, mayHearRender, namesFor } from '../../../engine/session/hooked.ts'
import { raises, SITES } from '../../../engine/catalog/sites.ts'
import type { Flaw } from '../flaw.ts'

const list = (names: readonly string[]): string => new Intl.ListFormat('en-GB').format(names)

/** `hooks` are the mod's own. One that names its surfaces knows that it is absent from the others. */
export function siteNotRaised(hooks: Registration[], surface: Surface): Flaw[] {
  const drawing = hooks.filter(hook => mayHearRender(hook) && (namesFor(hook, 'surface')?.includes(surface) ?? true))
  const components = componentsNamed(drawing)
  const isOpenEnded = drawing.some(hook => hook.pattern === 'ui.render' && !namesFor(hook, 'component'))
  if (components.length === 0 || isOpenEnded || components.some(each => raises(surface, each))) return []
  const raisedOn = list([...new Set(components.flatMap(each => SITES[each].surfaces))])
  return [
    {
      rule: 'site-not-raised',
      at: { place: drawing.find(({ pattern }) => pattern === 'ui.render')?.place },
      isCertain: true,
      message: `The mod draws only ${list(components)}, which ${surface} never asks for: that is raised on ${raisedOn}`,
      fix: "Also hook AbovePrompt or open a Pane, or name the surfaces that you mean in the hook's matcher.",
    },
  ]
}
