import type { Frame, SiteFrame } from '../../engine/protocol/frame.ts'
import { adoptPaint, type Paint } from '../../renderers/terminal/screen/kept-paint.ts'
import { toTreePatch, fromTreePatch, type TreePatch } from './tree-patch.ts'

/** The server has laid a terminal's sites out already, so they come with their cells, and the page need not. */
export type PaintedSite = SiteFrame & { paint?: Paint }
export type PaintedFrame = Omit<Frame, 'sites'> & { sites: PaintedSite[] }

const BULKY = ['tree', 'props', 'program', 'paint'] as const
type Bulky = (typeof BULKY)[number]

/** A frame less each bulky part that its surface's last frame had too, and with only the changes to a tree. */
export type FramePatch = Omit<Frame, 'sites'> & {
  sites: (Omit<SiteFrame, Bulky> & Partial<PaintedSite> & { kept: Bulky[]; treePatch?: TreePatch })[]
}

const sitesById = (frame: PaintedFrame | undefined): Map<string, PaintedSite> =>
  new Map(frame?.sites.map(site => [site.id, site]))

export function toPatch(frame: PaintedFrame, last: PaintedFrame | undefined): FramePatch {
  const before = sitesById(last)
  const sites = frame.sites.map(site => {
    const earlier = before.get(site.id)
    const kept = BULKY.filter(part => site[part] && site[part] === earlier?.[part])
    const treePatch = site.tree && !kept.includes('tree') ? toTreePatch(earlier?.tree, site.tree) : undefined
    const left = Object.fromEntries(kept.map(part => [part, undefined]))
    return { ...site, ...left, ...(treePatch && { tree: undefined, treePatch }), kept }
  })
  return { ...frame, sites }
}

/** Kept parts are the same objects as before, which is what the renderers' caches go by. */
export function fromPatch(patch: FramePatch, last: PaintedFrame | undefined): PaintedFrame {
  const before = sitesById(last)
  const sites = patch.sites.map(({ kept, treePatch, ...site }) => {
    const earlier = before.get(site.id)
    const tree = treePatch && earlier?.tree ? fromTreePatch(treePatch, earlier.tree) : site.tree
    return { ...site, tree, ...Object.fromEntries(kept.map(part => [part, earlier?.[part]])) } as PaintedSite
  })
  for (const { tree, paint } of sites) if (tree && paint) adoptPaint(tree, paint)
  return { ...patch, sites }
}
