import type { Frame, SiteFrame } from '../../engine/protocol/frame.ts'

const BULKY = ['tree', 'props', 'program'] as const
type Bulky = (typeof BULKY)[number]

/** A frame less each bulky part that its surface's last frame had too. A scroll then sends no tree. */
export type FramePatch = Omit<Frame, 'sites'> & {
  sites: (Omit<SiteFrame, Bulky> & Partial<SiteFrame> & { kept: Bulky[] })[]
}

const sitesById = (frame: Frame | undefined): Map<string, SiteFrame> =>
  new Map(frame?.sites.map(site => [site.id, site]))

export function toPatch(frame: Frame, last: Frame | undefined): FramePatch {
  const before = sitesById(last)
  const sites = frame.sites.map(site => {
    const kept = BULKY.filter(part => site[part] && site[part] === before.get(site.id)?.[part])
    return { ...site, ...Object.fromEntries(kept.map(part => [part, undefined])), kept }
  })
  return { ...frame, sites }
}

/** Kept parts are the same objects as before, which is what the renderers' caches go by. */
export function fromPatch(patch: FramePatch, last: Frame | undefined): Frame {
  const before = sitesById(last)
  const sites = patch.sites.map(({ kept, ...site }) => {
    return { ...site, ...Object.fromEntries(kept.map(part => [part, before.get(site.id)?.[part]])) } as SiteFrame
  })
  return { ...patch, sites }
}
