import type { Frame, SiteFrame } from '../protocol/frame.ts'
import type { Story } from '../protocol/story.ts'
import { shownAs } from '../catalog/sites.ts'
import { NOTE_PREFIX } from './transcript-rows.ts'

const rank = ({ region }: SiteFrame): number => (region === 'pane' ? 0 : region === 'band' ? 1 : 2)

/** What a story is a picture of: its `site`, or else each site that a mod drew or faulted in, the pane first. */
export function capturedSites({ sites }: Frame, { site }: Pick<Story, 'site'>): SiteFrame[] {
  const named = site && shownAs(site)
  const isCaptured = ({ component, requestId, plugins, fault }: SiteFrame): boolean =>
    named ? component === named && !requestId.startsWith(NOTE_PREFIX) : plugins.length > 0 || fault !== undefined
  return sites.filter(isCaptured).sort((one, other) => rank(one) - rank(other))
}

/** A theme paints all of the window, so a story that names no other site is a picture of that. */
export const capturesWindow = ({ modTheme }: Frame, { site }: Pick<Story, 'site'>): boolean =>
  modTheme !== undefined && (site === undefined || site === 'Backdrop')
