import type { Component, Region } from '../protocol/component.ts'
import type { Fields } from '../protocol/fields.ts'
import type { Surface } from '../protocol/surface.ts'
import type { ElementName } from '../protocol/tree.ts'

/** `plugin` is the mod that the site is mounted for, and `columns` and `rows` are its body. */
export type SampleContext = { plugin: string; columns: number; rows: number }

/** What a site takes of a tree, beyond the rules that hold everywhere. */
export type TreeRules = {
  /** The only elements that it draws. */
  elements?: ElementName[]
  /** Elements that only the terminal draws there, or that only the terminal refuses. */
  onTerminal?: { also?: ElementName[]; never?: ElementName[] }
  hasNoHover?: true
  refusesProp?(type: ElementName, prop: string, value: unknown): boolean
  /** The engine's node comes last: it must be there, or may be. */
  engineNode?: 'required' | 'optional'
  /** The answer must be the engine's node alone; this is what a hook can do instead. */
  onlyRewrites?: string
  maxRows?: { terminal: number; elsewhere: number }
  /** An answer may be a hundredth of the usual size. */
  isSmall?: true
}

/** All that is known of a site but its drawing. */
export type SiteRow = {
  /** The surfaces that raise `ui.render` for it. */
  surfaces: readonly Surface[]
  /** Those of them where the contract says so, and authors report otherwise. */
  doubtedOn?: readonly Surface[]
  region: Region
  /** The one instance's `requestId`, or a believable one where there can be many. */
  requestId: string
  /** Believable props, for a story that mounts it. */
  sample(context: SampleContext): Fields
  /** The props whose rewrite fails the hook. Other read-only props are passed on, and never drawn. */
  pins?: string
  tree?: TreeRules
  /** Its body off the terminal, where that is not its region's. */
  body?: { columns: number; rows?: number }
  /** Who hears it, if not every `ui.render` hook: a matcher that has a `component`, or one that spells this name. */
  heardBy?: 'component' | 'name'
  /** Each plugin is asked for a drawing of its own, and those are joined as rows or as cells of one strip. */
  stacks?: 'rows' | 'cells'
  /** The site whose answers this one arranges. A hook may reorder and thin out that list, but not add to it. */
  arranges?: Component
  /** Every mod draws in the one instance, so a drawing without `next(e)` hides the others'. */
  isShared?: true
}
