import type { Frame, SiteFrame } from '../protocol/frame.ts'
import { NOTE_PREFIX } from '../session/transcript-rows.ts'
import { standIn } from '../sites/stand-ins/stand-in.ts'

/** The sites that Claude Code still draws itself, from props that a mod changed. */
export const rewrittenSites = ({ sites, surface }: Frame): SiteFrame[] =>
  sites.filter(
    ({ tree, component, requestId, props }) =>
      !requestId.startsWith(NOTE_PREFIX) &&
      tree?.type === 'engine' &&
      tree.children !== undefined &&
      JSON.stringify(tree.children[0]) !== JSON.stringify(standIn(component, props, surface)),
  )
